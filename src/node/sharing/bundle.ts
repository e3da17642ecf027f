// Makes a bundle of a card or a canvas, and checks one that came from elsewhere.
import * as Effect from 'effect/Effect'
import type { Bundle, Values } from '../../contract/calls/sharing.ts'
import { canvasFile, entryOf, isCanvasId } from '../../contract/canvas.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { CardSource } from '../../contract/source.ts'
import { isLitter, tooLarge } from '../canvas/disk.ts'
import { suggestId } from '../canvas/naming.ts'

/** A name from a stranger, fit for an error message. */
export const quoted = (name: string): string => JSON.stringify(name.slice(0, 200))

/** Control characters, and the marks that make a name read as another. */
const MISLEADING = /[\p{Cc}\p{Bidi_Control}\p{Cs}]/u

const bad = (message: string): CallError => failed('BAD_CANVAS', message)

/** An inline card becomes a canvas of one file, named as Save as canvas would name it. */
export function bundleOf({ entry, files }: Pick<CardSource, 'entry' | 'files'>, values: Values = []): Bundle {
  const canvas = canvasFile(entry)
  if (canvas) return { id: canvas.id, files, values }
  const text = files[entry] ?? ''
  const id = suggestId(text)
  return { id, files: { [entryOf(id)]: text.replace(/\n?$/, '\n') }, values }
}

/** `a/b/c.ts` gives `a` and `a/b`. */
export const foldersOf = (file: string): string[] => Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index))

/** Windows and macOS take names that differ only in case or Unicode form for one name. */
function findClash(paths: ReadonlySet<string>): CallError | undefined {
  const seen = new Map<string, string>()
  for (const path of paths) {
    const folded = path.normalize().toLowerCase()
    const other = seen.get(folded)
    if (other !== undefined) return bad(`${quoted(other)} and ${quoted(path)} would be the same file on Windows or macOS.`)
    seen.set(folded, path)
  }
  return undefined
}

const LONGEST_PATH = 500

function findFault({ id, files, values }: Bundle): CallError | undefined {
  const names = Object.keys(files)
  if (!isCanvasId(id) || MISLEADING.test(id)) return bad(`${quoted(id)} is no canvas id: it cannot hold a slash, dot or space.`)
  if (!Object.hasOwn(files, entryOf(id))) return bad(`The canvas's entry, ${quoted(entryOf(id))}, is missing.`)
  const long = names.find(name => name.length > LONGEST_PATH)
  if (long) return bad(`The path ${quoted(long)} is longer than the limit of ${LONGEST_PATH} characters.`)
  const stray = names.find(name => canvasFile(name)?.id !== id || MISLEADING.test(name) || name.split('/').some(isLitter))
  if (stray !== undefined) return bad(`${quoted(stray)} cannot be a file of the canvas ${quoted(id)}.`)

  const folders = new Set(names.flatMap(foldersOf))
  const both = names.find(name => folders.has(name))
  if (both) return bad(`${quoted(both)} is both a file and a folder.`)
  const paths = new Set([...folders, ...names])
  if ([...paths].filter(path => path.includes('/')).length > LIMITS.canvasFiles)
    return failed('CANVAS_TOO_LARGE', `The canvas holds more than ${LIMITS.canvasFiles} files and folders, the limit.`)
  if (Buffer.byteLength(Object.values(files).join('')) > LIMITS.sourceBytes)
    return tooLarge(names.reduce((a, b) => (files[b]!.length > files[a]!.length ? b : a)))
  if (Buffer.byteLength(values.flat().join('')) > LIMITS.storeBytes)
    return failed('STORE_FULL', `The canvas's saved values are over the limit of ${megabytes(LIMITS.storeBytes)}.`)
  return findClash(paths)
}

/** Passes only a bundle that can be written whole, inside its own folder, on any system. */
export function checkBundle(bundle: Bundle): Effect.Effect<Bundle, CallError> {
  const fault = findFault(bundle)
  return fault ? Effect.fail(fault) : Effect.succeed(bundle)
}
