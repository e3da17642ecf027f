// The checker, with this package's own libraries. It brings a full parser, so the node half reaches it only through Checker.
import { checkCard } from './static/index.ts'
import type { CheckResult } from '../contract/finding.ts'
import { CAPABILITY_PREFIX } from '../contract/provided.ts'
import type { CardSource } from '../contract/source.ts'
import { plainSpecifier } from '../compiler/specifiers.ts'
import { builtInCapabilities, builtInExports } from '../assets/builtIn.ts'
import { REACT_EXPORTS } from './react.ts'

const known = new Map<string, readonly string[]>(Object.entries(REACT_EXPORTS))

function exportsOf(specifier: string): readonly string[] | undefined {
  return known.get(plainSpecifier(specifier)) ?? builtInExports(specifier)
}

/** The export names of the modules that other plugins have added, by specifier. */
export type AddedExports = ReadonlyMap<string, readonly string[]>

/** `cdn` says whether packages that are not built in can be fetched. */
export function check(source: CardSource, cdn: boolean, added: AddedExports = new Map()): CheckResult {
  const addedCapabilities = [...added].filter(([specifier]) => specifier.startsWith(CAPABILITY_PREFIX))
  return checkCard(source, {
    exportsOf: specifier => added.get(specifier) ?? exportsOf(specifier),
    capabilities: { ...builtInCapabilities(), ...Object.fromEntries(addedCapabilities) },
    cdn,
  })
}
