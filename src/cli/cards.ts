// Finds the cards that a command line names: in files, folders, Markdown and standard input.
import { existsSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { printable } from '../checker/format.ts'
import { canvasFile, ENTRY_SUFFIX } from '../contract/canvas.ts'
import type { Finding, Skipped } from '../contract/finding.ts'
import { type CardSource, inlineSource, type Position } from '../contract/source.ts'
import { isLitter, readCanvasFilesIn } from '../node/canvas/disk.ts'
import { CannotRun } from '../utils/CannotRun.ts'
import { reading, readText } from './input.ts'
import { cardsInMarkdown } from './markdown.ts'

export interface FoundCard {
  /** Its file as the user would spell it, with the fence's line for a card in Markdown. */
  readonly name: string
  readonly source: CardSource
  /** A place in the card's source, as a place in the user's own file. */
  readonly locate: (position: Position) => Position
}

export interface Found {
  readonly cards: readonly FoundCard[]
  readonly skipped: readonly Skipped[]
  /** The patches in Markdown that do not apply. */
  readonly failedPatches: readonly Finding[]
}

export const STANDARD_INPUT = '-'
const STANDARD_INPUT_NAME = '<stdin>'
const MARKDOWN = /\.(?:md|markdown|mdx)$/i
const COMPONENT = /\.[jt]sx$/i
const SCRIPT = /\.m?[jt]sx?$/i
const NEVER_ENTERED = new Set(['node_modules', '.git'])

const wholeFile = (name: string, text: string): Found => ({
  cards: [{ name, source: inlineSource(text, 'complete'), locate: position => ({ ...position, file: name }) }],
  skipped: [],
  failedPatches: [],
})

const hasFences = ({ cards, failedPatches }: Found): boolean => cards.length + failedPatches.length > 0

async function canvas(entry: string): Promise<Found> {
  const folder = dirname(entry)
  const files = await readCanvasFilesIn(folder, basename(entry, ENTRY_SUFFIX))
  const source: CardSource = { entry: basename(entry), files, phase: 'complete' }
  return {
    cards: [{ name: entry, source, locate: position => ({ ...position, file: join(folder, position.file) }) }],
    skipped: [],
    failedPatches: [],
  }
}

/** The entry of the canvas that a file or folder belongs to. */
function canvasOf(path: string): string | undefined {
  if (canvasFile(basename(path))) return path
  for (let folder = path; resolve(folder) !== resolve(folder, '..'); folder = join(folder, '..')) {
    const entry = join(folder, '..', basename(resolve(folder)) + ENTRY_SUFFIX)
    if (canvasFile(basename(entry)) && existsSync(entry)) return entry
  }
  return undefined
}

async function filesUnder(path: string): Promise<string[]> {
  const info = await stat(path)
  const entry = canvasOf(path)
  if (entry !== undefined && !MARKDOWN.test(path)) return [entry]
  if (!info.isDirectory()) return [path]
  const files: string[] = []
  for (const item of (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const isWanted = item.isDirectory() ? !NEVER_ENTERED.has(item.name) : COMPONENT.test(item.name) || MARKDOWN.test(item.name)
    const inside = join(path, item.name)
    if (isWanted && !isLitter(item.name)) files.push(...(await reading(inside, () => filesUnder(inside))))
  }
  return files
}

async function cardsOf(path: string): Promise<Found> {
  if (path === STANDARD_INPUT) {
    const text = await readText(process.stdin)
    if (text.trim() === '') throw new CannotRun('Standard input is empty.')
    const reply = cardsInMarkdown(STANDARD_INPUT_NAME, text)
    return hasFences(reply) ? reply : wholeFile(STANDARD_INPUT_NAME, text)
  }
  if (canvasFile(basename(path))) return canvas(path)
  const text = await readText(path)
  if (SCRIPT.test(path)) return wholeFile(path, text)
  const reply = cardsInMarkdown(path, text)
  if (hasFences(reply) || MARKDOWN.test(path)) return reply
  throw new CannotRun(`${path} is not a card: it is no .tsx or .jsx file, and has no ui4a/tsx fence.`)
}

/** One such file in a folder, such as a README in GBK, does not stop the check of the others. */
const unreadable = (path: string, { message }: CannotRun): Found => ({
  cards: [],
  skipped: [{ what: path, why: message.replace(`Cannot read ${path}: `, '').replace(/\.$/, '') }],
  failedPatches: [],
})

/** A file of a canvas stands for the whole canvas. Each card is found once. Throws `CannotRun` for an operand that cannot be read. */
export async function findCards(operands: readonly string[]): Promise<Found> {
  const paths = new Map<string, string>()
  for (const operand of operands) {
    const files = operand === STANDARD_INPUT ? [operand] : await reading(operand, () => filesUnder(operand))
    if (files.length === 0) throw new CannotRun(`${operand} holds no .tsx, .jsx or Markdown file.`)
    for (const file of files) paths.set(resolve(file), file)
  }
  const found: Found[] = []
  const named = new Set(operands.map(operand => resolve(operand)))
  for (const [full, path] of paths) {
    const read = reading(path === STANDARD_INPUT ? 'standard input' : path, () => cardsOf(path))
    found.push(await (named.has(full) ? read : read.catch((error: CannotRun) => unreadable(path, error))))
  }
  return {
    cards: found.flatMap(({ cards }) => cards),
    skipped: found.flatMap(({ skipped }) => skipped),
    failedPatches: found.flatMap(({ failedPatches }) => failedPatches),
  }
}

/** For a command that would otherwise go on with a source that lacks one of its patches. */
export async function findPatchedCards(operands: readonly string[]): Promise<Found> {
  const found = await findCards(operands)
  const [failed] = found.failedPatches
  if (failed) throw new CannotRun(printable(`${failed.file}:${failed.line}: A patch does not apply. ${failed.message}`))
  return found
}
