// Tells the model, in a tool's result, that a file which it meant as a canvas will not open, and what would work.
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import * as Effect from 'effect/Effect'
import { printable } from '../../checker/format.ts'
import { CANVAS_FOLDER, ENTRY_SUFFIX, entryOf, isCanvasId } from '../../contract/canvas.ts'
import { nearestCanvasId, whyNotCanvas } from '../../contract/canvasNames.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { type Notice, type ToolResult, Turns } from '../../services/host/Turns.ts'
import { describeCall, mentionsFile, patchedFiles } from './arguments.ts'
import { hasEntry } from './disk.ts'
import { makeFindPlace, type Place } from './place.ts'

const MOST_FILES = 5
const FOLDER = `/${CANVAS_FOLDER}/`

/** Why the file at `path` will not open. Undefined if it will, or if nothing suggests that it was meant to. */
const problemWith = (path: string, { workspace, directory, isLinked }: Place): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    const whole = resolve(directory, path).replaceAll('\\', '/')
    const at = whole.lastIndexOf(FOLDER)
    if (at < 0) return undefined
    const file = whole.slice(at + FOLDER.length)
    const [first = '', ...steps] = file.split('/')
    const name = file.replace(/(\.ui4a)?\.[jt]sx$/, '')
    const isEntry = file.endsWith(ENTRY_SUFFIX)
    if (name === file || (steps.length > 0 && !isEntry)) return undefined

    const moveTo = `Move it to ${join(workspace, CANVAS_FOLDER, entryOf(nearestCanvasId(name)))}`
    const roots = isLinked ? [workspace, directory] : [workspace]
    if (!roots.some(root => resolve(root) === resolve(whole.slice(0, at + 1))))
      return `${whole} is not in this workspace's canvas folder. ${moveTo}`
    if (!isEntry) return `"${file}" cannot be a canvas: its name must end in ${ENTRY_SUFFIX}. ${moveTo}`
    // A module of a canvas may have any name.
    if (steps.length > 0 && isCanvasId(first) && (yield* hasEntry(workspace, first))) return undefined
    const why = whyNotCanvas(name)
    return why && `${why} ${moveTo}`
  })

/** A command names no file, so those that count are the ones in the canvas folder which it mentions. */
const pathsWritten = (args: unknown, { workspace }: Place): Effect.Effect<readonly string[]> =>
  Effect.gen(function* () {
    const { path, writes } = describeCall(args)
    if (path !== undefined) return writes ? [path] : []
    const patched = patchedFiles(args)
    if (patched) return patched
    if (!mentionsFile(args, ENTRY_SUFFIX)) return []
    const folder = join(workspace, CANVAS_FOLDER)
    const names = yield* Effect.promise(() => readdir(folder).catch((): string[] => []))
    return names.filter(name => mentionsFile(args, `/${name}`)).map(name => join(folder, name))
  })

const start = Effect.gen(function* () {
  const findPlace = yield* makeFindPlace

  const noticeFor = ({ chat, arguments: args, failed }: ToolResult): Effect.Effect<Notice | undefined> =>
    Effect.gen(function* () {
      if (failed) return undefined
      const place = yield* findPlace(chat)
      const found = yield* Effect.forEach(yield* pathsWritten(args, place), path => problemWith(path, place))
      const problems = found.filter(problem => problem !== undefined).slice(0, MOST_FILES)
      if (problems.length === 0) return undefined
      const opening = 'Automatic check by dsh-live-ui, not written by the reader. This will not open as a canvas:'
      return { summary: 'A file cannot be a canvas', text: [opening, ...problems.map(printable)].join('\n') }
    }).pipe(Effect.orElseSucceed(() => undefined))

  yield* (yield* Turns).onToolResult(noticeFor)
})

export const misplacedWrites: Feature = feature({ name: 'canvas names', needs: [Turns, SandboxPolicy, Sessions], start })
