// A card as one HTML file that needs nothing else. The button and the command both come here.
import { createHash } from 'node:crypto'
import * as Effect from 'effect/Effect'
import type { Capability } from '../../capabilities/define.ts'
import { offerOf } from '../../capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../capabilities/index.ts'
import { createCompiler } from '../../compiler/index.ts'
import type { Linked } from '../../contract/calls/packages.ts'
import type { Changes } from '../../contract/calls/state.ts'
import { canvasFile } from '../../contract/canvas.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import { BYTES_AFTER, type Exported, EXPORTED_ID, type NoticeIndex } from '../../contract/exported.ts'
import { isError } from '../../contract/finding.ts'
import { DEFAULT_SETTINGS } from '../../contract/settings.ts'
import { escapeHtml, jsonElement } from '../../utils/html.ts'
import { type CardSource, INLINE_ENTRY, type PackageRequest, type Position } from '../../contract/source.ts'
import { fileNameOf, rootWords } from '../canvas/naming.ts'
import { Checker } from '../Checker.ts'
import { readAsset, readDist } from '../../assets/dist.ts'
import { readUnit } from '../../assets/builtIn.ts'
import { type AddedModules, NO_ADDED_MODULES } from '../packages/added.ts'
import type { Cdn } from '../packages/Cdn.ts'
import { linkPackages } from '../packages/link.ts'
import { fetchedNotices } from './fetchedNotices.ts'
import { queryEngineElements } from './queryEngine.ts'

export interface ExportedFile {
  readonly name: string
  readonly html: string
}

/** What the running host has, other plugins' modules included. The command has only our own. */
export interface Registered {
  readonly capabilities: readonly Capability[]
  readonly added: AddedModules
}

const ASSETS = ['standalone', 'frame', 'engine'] as const

/** The card host is data too: as an element's own text, the markup in its strings could end the element. */
const START = "Function(JSON.parse(document.getElementById('host').text))()"

/** A card gives the same file whether it came from a fence or from disk, whatever editor saved it. */
const tidy = (text: string): string =>
  `${text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .trimEnd()}\n`

function broken(message: string, at?: Position): CallError {
  const place = at ? ` at ${at.file === INLINE_ENTRY ? '' : `${at.file}, `}line ${at.line}, column ${at.column}` : ''
  return failed('EXPORT_BROKEN', `The card has an error${place}, so it was not exported. ${message}`)
}

/** The source without the files that nothing imports, and the packages that it needs. */
function prepare(given: CardSource): Effect.Effect<{ source: CardSource; packages: PackageRequest[] }, CallError, Checker> {
  if (given.phase !== 'complete') return failed('EXPORT_UNFINISHED', 'The card is not finished, so it cannot be exported.')
  return Effect.gen(function* () {
    const checker = yield* Checker
    const files = Object.fromEntries(Object.entries(given.files).map(([path, text]) => [path, tidy(text)]))
    const error = (yield* checker.findings({ ...given, files })).find(isError)
    if (error) return yield* broken(error.message, error)
    const { program, packages, fault } = createCompiler().update({ ...given, files })
    if (!program) return yield* broken(fault?.message ?? 'It has nothing to run.', fault?.position)
    const used = Object.fromEntries(program.modules.map(({ path }) => [path, files[path]!]))
    return { source: { entry: given.entry, files: used, phase: given.phase }, packages }
  })
}

/** Fetched units are named by their URLs, and the CDN may be a private mirror. */
function hideCdn(cdn: string, linked: Linked): Linked {
  const { link, imported, builtIn, fetched } = linked
  if (fetched.length === 0 || cdn === 'off') return linked
  const hide = (text: string): string => text.replaceAll(cdn, 'cdn:').replaceAll(new URL(cdn).origin, 'cdn:')
  const units = fetched.map(unit => ({ ...unit, id: hide(unit.id), text: hide(unit.text) }))
  const hidden = imported?.map(([specifier, each]) => [specifier, { ...each, unit: hide(each.unit) }] as const)
  return { link: { ...link, unit: hide(link.unit) }, imported: hidden, builtIn, fetched: units }
}

const makesQueries = (links: Exported['links']): boolean => '$dsh/data' in links

function noticesOf(
  { links, units }: Exported,
  { notices, holders }: NoticeIndex,
  own: string,
  fetched: readonly string[],
): string {
  const held = new Set(
    [...ASSETS, ...Object.keys(units), ...(makesQueries(links) ? ['sql'] : [])].flatMap(id => holders[id] ?? []),
  )
  return [
    `This file holds parts of dsh-live-ui, and of the packages below.\n\n${own}`,
    ...new Set(Array.from(held, name => notices[name]!).sort()),
    ...fetched,
  ].join(`\n${'-'.repeat(80)}\n`)
}

/** A canvas's id, or the root component's name as words. */
const titleOf = ({ entry, files }: CardSource): string => canvasFile(entry)?.id ?? (rootWords(files[entry]!) || 'Card')

/** `cdn` is the setting's value. `stored` goes into the file, so it is empty unless the reader asked. */
export const exportHtml = (
  given: CardSource,
  stored: Changes,
  cdn: string,
  { capabilities, added }: Registered = { capabilities: BUILT_IN_CAPABILITIES, added: NO_ADDED_MODULES },
): Effect.Effect<ExportedFile, CallError, Cdn | Checker> =>
  Effect.gen(function* () {
    const { source, packages } = yield* prepare(given)
    const linked = yield* linkPackages(cdn, packages, added)
    const [host, frame, engine] = yield* Effect.forEach(ASSETS, readAsset)
    const exported: Exported = {
      id: createHash('sha256')
        .update(JSON.stringify([source, stored]))
        .digest('hex')
        .slice(0, 24),
      source,
      stored,
      assets: { frame: frame!, engine: engine! },
      offers: capabilities.map(capability => offerOf(capability, DEFAULT_SETTINGS)),
      links: Object.fromEntries(packages.map(({ specifier }, index) => [specifier, hideCdn(cdn, linked[index]!)])),
      units: Object.fromEntries(linked.flatMap(({ builtIn }) => builtIn).map(id => [id, readUnit(id)!])),
    }
    const fetched = yield* fetchedNotices(cdn, linked)
    const notices = noticesOf(exported, JSON.parse(yield* readDist('notices.json')), yield* readDist('../LICENSE'), fetched)
    const title = titleOf(source)
    const queryEngine = makesQueries(exported.links) ? yield* queryEngineElements : ''
    const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<body>
${BYTES_AFTER}${queryEngine}<noscript>This page needs JavaScript. 此页面需要 JavaScript。</noscript>
${jsonElement(EXPORTED_ID, exported)}
${jsonElement('host', host)}
<script>${START}</script>
<template id="licences">
${notices.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}
</template>
`
    return { name: `${fileNameOf(title)}.html`, html }
  })
