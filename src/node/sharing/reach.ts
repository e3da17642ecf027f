// What a canvas can reach, as the production compiler reads it from the imports of all its files.
import { runInNewContext } from 'node:vm'
import { importsOf, linksOf, packageRequests } from '../../compiler/imports.ts'
import type { Module } from '../../compiler/Module.ts'
import { findBuiltIn } from '../../compiler/specifiers.ts'
import { compileWhole, isCode } from '../../compiler/whole.ts'
import type { Reach } from '../../contract/calls/sharing.ts'
import type { Offer } from '../../contract/offers.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import type { Files } from '../canvas/disk.ts'

/** A capability module that this program knows. The command knows no host, so it leaves out `state` and `setting`. */
export type Offered = Pick<Offer, 'module'> & Partial<Pick<Offer, 'title' | 'hint' | 'state' | 'setting'>>

/** The parser backtracks, so a few hostile lines could hold the host's thread for good. All files together get this long. */
const COMPILE_MS = 10_000

/** Undefined if it does not compile by the deadline. The VM is there for its timeout: the file itself is not evaluated. */
function compileBy(deadline: number, path: string, text: string): Module | undefined {
  const timeout = deadline - Date.now()
  if (timeout <= 0) return undefined
  try {
    return runInNewContext('compile()', { compile: () => compileWhole(path, text, undefined) }, { timeout }) as Module
  } catch {
    return undefined
  }
}

function originsIn(text: string): string[] {
  const addresses = text.match(/\b(?:https?|wss?):\/\/[\p{L}\p{N}.:@[\]_-]+/giu) ?? []
  // www.w3.org is in every inline SVG, as the name of its namespace.
  return addresses.flatMap(address => URL.parse(address)?.origin ?? []).filter(origin => origin !== 'http://www.w3.org')
}

function describe(module: string, names: readonly string[], offered: readonly Offered[]): Reach['capabilities'][number] {
  const offer = offered.find(other => other.module === module)
  const isOff = !offer || (offer.state ?? 'on') !== 'on'
  const here = isOff ? 'off' : offer.setting?.value === 'allow' ? 'unasked' : undefined
  return { module, names, title: offer?.title, hint: offer?.hint, here }
}

export function reachOf(files: Files, offered: readonly Offered[]): Reach {
  const deadline = Date.now() + COMPILE_MS
  const unread: string[] = []
  const imports = Object.entries(files).flatMap(([path, text]) => {
    if (!isCode(path)) return []
    const module = compileBy(deadline, path, text)
    if (!module) unread.push(path)
    const own = module ? importsOf(module, true) : []
    const links = linksOf(path, own, files)
    return own.filter(({ from }) => !Object.hasOwn(links, from))
  })
  const outside = packageRequests(imports).filter(
    ({ specifier }) => offered.some(({ module }) => module === specifier) || !findBuiltIn(specifier),
  )
  const isCapability = ({ specifier }: { readonly specifier: string }): boolean => specifier.startsWith(CAPABILITY_PREFIX)
  return {
    capabilities: outside
      .filter(isCapability)
      .map(({ specifier, names }) => describe(specifier, names === 'all' || names.includes('default') ? ['*'] : names, offered)),
    packages: outside.filter(request => !isCapability(request)).map(({ specifier }) => specifier),
    origins: [...new Set(Object.values(files).flatMap(originsIn))],
    unread,
  }
}
