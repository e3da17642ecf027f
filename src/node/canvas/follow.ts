// Follows the model's tool calls: streams a canvas's file while it is written, and keeps a version around each change.
import * as Effect from 'effect/Effect'
import * as FiberSet from 'effect/FiberSet'
import { entryOf, parseCanvasPath } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type ToolCall, ToolCalls } from '../../services/host/ToolCalls.ts'
import { ArgumentReader, describeCall, mentionedCanvases, namesCanvas } from './arguments.ts'
import { type CanvasRef, Canvases } from './Canvases.ts'
import { hasEntry, listCanvases } from './disk.ts'
import { type Draft, Writes } from './Writes.ts'

/** One call whose arguments are arriving. */
interface Incoming {
  /** Dropped once the call is known to be of no interest. */
  reader?: ArgumentReader
  recognised: boolean
  draft?: Draft
  /** It has opened the panel. If the reader closes that, its landing must not open it again. */
  announced?: boolean
}

/** A tool call never waits longer than this for a version to be kept. */
const PATIENCE = '2 seconds'

const start = Effect.gen(function* () {
  const policies = yield* SandboxPolicy
  const canvases = yield* Canvases
  const writes = yield* Writes
  const fork = yield* FiberSet.makeRuntime<never>()
  const chats = new Map<string, Map<string, Incoming>>()

  /** A module by itself shows nothing, so it opens the panel only once its canvas has an entry. */
  const announce = (chat: string, { workspace, id }: CanvasRef): Effect.Effect<boolean> =>
    Effect.map(hasEntry(workspace, id), onDisk => {
      const shows = onDisk || writes.drafts(chat).some(({ file }) => file === entryOf(id))
      if (shows) writes.announce(chat, id)
      return shows
    })

  const recognise = (chat: string, incoming: Incoming, reader: ArgumentReader, path: string): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const found = parseCanvasPath(path, (yield* policies.resolve(chat)).workspaceRoot)
      if (found) yield* canvases.beforeWrite(found)
      if (!found || !incoming.reader) return void (incoming.reader = undefined)
      const draft = { id: found.id, file: found.file, text: (): string => reader.content ?? '' }
      incoming.draft = draft
      writes.begin(chat, draft)
      incoming.announced = yield* announce(chat, found)
    })

  function drop(chat: string, incoming: Incoming): void {
    incoming.reader = undefined
    if (incoming.draft) writes.end(chat, incoming.draft)
  }

  function onArguments(chat: string, call: string, text: string): void {
    const calls = chats.get(chat) ?? new Map<string, Incoming>()
    const incoming = calls.get(call) ?? { reader: new ArgumentReader(), recognised: false }
    chats.set(chat, calls.set(call, incoming))
    const { reader } = incoming
    if (!reader) return
    reader.push(text)
    if (reader.content === undefined) return
    if (reader.content.length > LIMITS.sourceBytes) return drop(chat, incoming)
    if (incoming.draft) writes.grew(chat)
    if (incoming.recognised || reader.path === undefined) return
    incoming.recognised = true
    fork(Effect.ignore(recognise(chat, incoming, reader, reader.path)))
  }

  function onAbandon(chat: string): void {
    for (const incoming of chats.get(chat)?.values() ?? []) drop(chat, incoming)
    chats.delete(chat)
  }

  /** The canvases that a call may change: the one that it writes to, or any if it names no file, as a command does. */
  const reach = (call: ToolCall): Effect.Effect<CanvasRef[], Failure> =>
    Effect.gen(function* () {
      const { path, writes: isWrite } = describeCall(call.arguments)
      if (path !== undefined && !isWrite) return []
      const { workspaceRoot: workspace } = yield* policies.resolve(call.chat)
      if (path === undefined) {
        const ids = [...(yield* listCanvases(workspace)).map(({ id }) => id), ...mentionedCanvases(call.arguments)]
        return Array.from(new Set(ids), id => ({ workspace, id }))
      }
      const found = parseCanvasPath(path, workspace)
      return found ? [found] : []
    })

  const onStart = (call: ToolCall): Effect.Effect<void> =>
    Effect.flatMap(reach(call), Effect.forEach(canvases.refresh)).pipe(Effect.timeout(PATIENCE), Effect.ignore)

  /** A command or a patch has written to a canvas if the canvas has changed, and the call names it. */
  const onEnd = (call: ToolCall, failed: boolean): Effect.Effect<void> =>
    Effect.gen(function* () {
      const incoming = chats.get(call.chat)?.get(call.call)
      if (incoming) drop(call.chat, incoming)
      chats.get(call.chat)?.delete(call.call)
      const namesFile = describeCall(call.arguments).path !== undefined
      for (const canvas of yield* reach(call)) {
        const changed = yield* canvases.refresh(canvas)
        const wrote = !failed && (namesFile || (changed && namesCanvas(call.arguments, canvas.id)))
        if (wrote && !incoming?.announced) yield* announce(call.chat, canvas)
      }
    }).pipe(Effect.ignore)

  yield* Effect.addFinalizer(() => Effect.sync(() => [...chats.keys()].forEach(onAbandon)))
  yield* (yield* ToolCalls).observe({ onArguments, onStart, onEnd, onAbandon })
})

export const following: Feature = feature({ name: 'canvas writes', needs: [ToolCalls, SandboxPolicy, Canvases, Writes], start })
