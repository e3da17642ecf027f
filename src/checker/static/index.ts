// The static checks: compile and link, and the rules. It reads a card's source, and never runs it.
import type { CheckResult, Finding, Skipped } from '../../contract/finding.ts'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import { type CardSource, type Fault, INLINE_ENTRY } from '../../contract/source.ts'
import { createCompiler } from '../../compiler/index.ts'
import { type Card, createCard, type Packages, type Rule } from './card.ts'
import { type Hit, RULES } from './catalogue.ts'
import { Lines } from './lines.ts'
import { type Look, looksInCss, looksOf } from './looks.ts'
import { type Module, readModule } from './module.ts'
import { controls, cssMotion, focusRing, heedsReducedMotion, libraryMotion } from './rules/access.ts'
import { exitCodes, numberInput, unguardedIndex } from './rules/data.ts'
import { earlyUses, lateSyntax } from './rules/engine.ts'
import { hooks } from './rules/hooks.ts'
import { link, needsCdn, root } from './rules/link.ts'
import { namespaces, patterns, unboundNames } from './rules/names.ts'
import { unknownProps } from './rules/props.ts'
import { removedApis } from './rules/removed.ts'
import { staleAsync } from './rules/stale.ts'
import { chartHeights, checkStyle, styleProps } from './rules/style.ts'
import { unavailableApis } from './rules/unavailable.ts'

export type { Packages } from './card.ts'
export { RULES } from './catalogue.ts'

const TREE_RULES: readonly Rule[] = [
  link,
  root,
  lateSyntax,
  unboundNames,
  earlyUses,
  patterns,
  namespaces,
  hooks,
  unknownProps,
  removedApis,
  unavailableApis,
  unguardedIndex,
  staleAsync,
  numberInput,
  exitCodes,
  styleProps,
  chartHeights,
  controls,
  libraryMotion,
]

const MOST_OF_A_RULE = 100
const TOO_DEEP = 'the code is nested too deeply'

type FileHit = Hit & { readonly file: string }

const inFile = (file: string, hits: Iterable<Hit>): FileHit[] => Array.from(hits, hit => ({ ...hit, file }))

function jsonHits(text: string): Hit[] {
  try {
    JSON.parse(text)
    return []
  } catch (error) {
    const { message } = error as SyntaxError
    const fix = 'JSON needs double quotes, and allows no comment or trailing comma.'
    return [
      { rule: 'syntax', at: Number(/position (\d+)/.exec(message)?.[1] ?? 0), message: `This is not JSON: ${message}`, fix },
    ]
  }
}

function readFiles(files: CardSource['files']): { modules: Map<string, Module>; hits: FileHit[]; skipped: Skipped[] } {
  const modules = new Map<string, Module>()
  const hits: FileHit[] = []
  const skipped: Skipped[] = []
  for (const [file, text] of Object.entries(files)) {
    if (file.endsWith('.json')) hits.push(...inFile(file, jsonHits(text)))
    if (/\.(?:json|css)$/.test(file)) continue
    const { module, hits: syntax, tooDeep } = readModule(file, text)
    hits.push(...inFile(file, syntax))
    if (module) modules.set(file, module)
    else
      skipped.push({
        what: `links and rules${file === INLINE_ENTRY ? '' : ` of ${file}`}`,
        why: tooDeep ? TOO_DEEP : 'the syntax error comes first',
      })
  }
  return { modules, hits, skipped }
}

/** The files that the card loads. While a canvas has no entry yet, it may load any. */
function loadedFiles({ source, modules, importsOf }: Card): Set<string> {
  const loaded = new Set(source.entry in source.files ? [source.entry] : Object.keys(source.files))
  for (const file of loaded) {
    const module = modules.get(file)
    for (const { target } of module ? importsOf(module) : []) if (target !== undefined) loaded.add(target)
  }
  return loaded
}

function lookHits(card: Card): FileHit[] {
  const looks = new Map<string, Look[]>()
  for (const [file, text] of Object.entries(card.source.files)) {
    const module = card.modules.get(file)
    if (module || file.endsWith('.css')) looks.set(file, module ? looksOf(module) : looksInCss(text))
  }
  const sheets = Array.from(looks.values()).flatMap(all => all.filter(look => look.selector !== undefined))
  const heeded = heedsReducedMotion(card)
  const check = (look: Look): Hit[] => [
    ...checkStyle(look),
    ...focusRing(look, sheets),
    ...(heeded ? [] : cssMotion(look, sheets)),
  ]
  return Array.from(looks).flatMap(([file, all]) => inFile(file, all.flatMap(check)))
}

/** The production compiler has the last word on what it cannot compile. */
function compilerHits(source: CardSource, fault: Fault | undefined): FileHit[] {
  if (!fault) return []
  const { file, line, column } = fault.position ?? { file: source.entry, line: 1, column: 1 }
  const at = new Lines(source.files[file] ?? '').offsetOf(line, column)
  return [
    {
      file,
      at,
      rule: fault.kind === 'link' ? 'unknown-module' : 'syntax',
      message: fault.message,
      fix: 'Correct the code at this place, or just before it.',
    },
  ]
}

const isFatal = (hit: Hit): boolean => RULES[hit.rule] === 'error' && !hit.uncertain

/** Each hit once, since a constant that several elements share gives the same hit for each, and no more of a rule than the limit. */
function capped(hits: readonly FileHit[]): { kept: FileHit[]; skipped: Skipped[] } {
  const distinct = Array.from(new Map(hits.map(hit => [`${hit.rule} ${hit.at} ${hit.file}`, hit])).values())
  const counts = new Map<string, number>()
  const kept = distinct
    .sort((a, b) => Number(isFatal(b)) - Number(isFatal(a)))
    .filter(({ rule }) => counts.set(rule, (counts.get(rule) ?? 0) + 1).get(rule)! <= MOST_OF_A_RULE)
  const skipped = Array.from(counts)
    .filter(([, count]) => count > MOST_OF_A_RULE)
    .map(([rule, count]) => ({
      what: `${count - MOST_OF_A_RULE} more of ${rule}`,
      why: `a card gets ${MOST_OF_A_RULE} findings of a rule at most`,
    }))
  return { kept, skipped }
}

/** In order of place. */
function toFindings(hits: readonly FileHit[], { files }: CardSource): Finding[] {
  return Object.entries(files).flatMap(([file, text]) => {
    const lines = new Lines(text)
    return hits
      .filter(hit => hit.file === file)
      .sort((a, b) => a.at - b.at)
      .map(hit => ({
        rule: hit.rule,
        severity: isFatal(hit) ? 'error' : 'warning',
        file,
        ...lines.placeOf(hit.at),
        message: hit.message,
        fix: typeof hit.fix === 'string' ? hit.fix : hit.fix(),
      }))
  })
}

function checkTrees(source: CardSource, packages: Packages, fault: Fault | undefined): CheckResult {
  const { modules, hits, skipped } = readFiles(source.files)
  const card = createCard({ source, modules, packages, fault })
  const loaded = loadedFiles(card)
  const ruled = Array.from(modules.values()).flatMap(module =>
    TREE_RULES.flatMap(rule => inFile(module.file, rule(module, card))),
  )
  const found = [...hits, ...ruled, ...lookHits(card)].map(hit => (loaded.has(hit.file) ? hit : { ...hit, uncertain: true }))
  const unexplained = found.some(isFatal) ? [] : compilerHits(source, fault)
  const imports = Array.from(modules.values()).flatMap(card.importsOf)
  const fetched = new Set(imports.filter(imported => packages.cdn && needsCdn(imported, card)).map(({ specifier }) => specifier))
  const why = 'it comes from the CDN, which the checker does not ask'
  const { kept, skipped: overLimit } = capped([...found, ...unexplained])
  return {
    findings: toFindings(kept, source),
    skipped: [...skipped, ...overLimit, ...Array.from(fetched, name => ({ what: `the package "${name}"`, why }))],
  }
}

export function checkCard(source: CardSource, packages: Packages): CheckResult {
  const bytes = Object.values(source.files).reduce((sum, text) => sum + byteLength(text), 0)
  if (bytes > LIMITS.sourceBytes) {
    const message = `The source is ${bytes} bytes, over the limit of ${megabytes(LIMITS.sourceBytes)}.`
    const hit: FileHit = {
      rule: 'source-too-large',
      file: Object.keys(source.files)[0]!,
      at: 0,
      message,
      fix: 'Keep large data in a file, and read it with "$dsh/fs".',
    }
    return { findings: toFindings([hit], source), skipped: [{ what: 'every other rule', why: 'the source is too large' }] }
  }
  const { fault } = source.entry in source.files ? createCompiler().update({ ...source, phase: 'complete' }) : {}
  try {
    return checkTrees(source, packages, fault)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return {
      findings: toFindings(compilerHits(source, fault), source),
      skipped: [{ what: 'links and rules', why: TOO_DEEP }],
    }
  }
}
