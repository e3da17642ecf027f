// Follows the model's tool calls: streams a canvas's file while it is written, and keeps a version around each change.
import * as Effect from 'effect/Effect'
import * as FiberSet from 'effect/FiberSet'
import { entryOf } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { type ToolCall, ToolCalls } from '../../services/host/ToolCalls.ts'
import { ArgumentReader, describeCall, mentionedCanvases } from './arguments.ts'
import { type CanvasRef, Canvases } from './Canvases.ts'
import { hasEntry, listCanvases } from './disk.ts'
import { canvasAt, makeFindPlace, mayHaveWritten, patchedCanvases, type Place } from './place.ts'
import { type Draft, Writes } from './Writes.ts'

/** One call whose arguments are arriving. */
interface Incoming {
  /** Dropped once the call is known to be of no interest. */
  reader?: ArgumentReader
  recognised: boolean
  /** One for each chat that shows the write. */
  drafts?: ReadonlyMap<string, Draft>
  /** It has opened the panel. If the reader closes that, its landing must not open it again. */
  announced?: boolean
}

/** A tool call never waits longer than this for a version to be kept. */
const PATIENCE = '2 seconds'

const start = Effect.gen(function* () {
  const policies = yield* SandboxPolicy
  const sessions = yield* Sessions
  const findPlace = yield* makeFindPlace
  const canvases = yield* Canvases
  const writes = yield* Writes
  const fork = yield* FiberSet.makeRuntime<never>()
  const chats = new Map<string, Map<string, Incoming>>()

  /** The chats whose panels show a write: its own, and for a subagent each chat above it that has the same workspace. */
  const audienceOf = (chat: string, workspace: string): Effect.Effect<string[]> =>
    Effect.gen(function* () {
      const { delegatedBy } = yield* sessions.get(chat)
      if (delegatedBy === undefined || (yield* policies.resolve(delegatedBy)).workspaceRoot !== workspace) return [chat]
      return [chat, ...(yield* audienceOf(delegatedBy, workspace))]
    }).pipe(Effect.orElseSucceed(() => [chat]))

  /** A module by itself shows nothing, so it opens the panel only once its canvas has an entry. */
  const announce = (chat: string, { workspace, id }: CanvasRef): Effect.Effect<boolean> =>
    Effect.gen(function* () {
      const shows = (yield* hasEntry(workspace, id)) || writes.drafts(chat).some(({ file }) => file === entryOf(id))
      if (shows) for (const shownIn of yield* audienceOf(chat, workspace)) writes.announce(shownIn, id)
      return shows
    })

  const recognise = (chat: string, incoming: Incoming, reader: ArgumentReader, path: string): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const found = canvasAt(path, yield* findPlace(chat))
      if (!found) return void (incoming.reader = undefined)
      yield* canvases.beforeWrite(found)
      const audience = yield* audienceOf(chat, found.workspace)
      if (!incoming.reader) return
      const text = (): string => reader.content ?? ''
      incoming.drafts = new Map(audience.map(shownIn => [shownIn, { id: found.id, file: found.file, text }]))
      incoming.drafts.forEach((draft, shownIn) => writes.begin(shownIn, draft))
      incoming.announced = yield* announce(chat, found)
    })

  function drop(incoming: Incoming): void {
    incoming.reader = undefined
    incoming.drafts?.forEach((draft, shownIn) => writes.end(shownIn, draft))
  }

  function onArguments(chat: string, call: string, text: string): void {
    const calls = chats.get(chat) ?? new Map<string, Incoming>()
    const incoming = calls.get(call) ?? { reader: new ArgumentReader(), recognised: false }
    chats.set(chat, calls.set(call, incoming))
    const { reader } = incoming
    if (!reader) return
    reader.push(text)
    if (reader.content === undefined) return
    if (reader.content.length > LIMITS.sourceBytes) return drop(incoming)
    incoming.drafts?.forEach((_, shownIn) => writes.grew(shownIn))
    if (incoming.recognised || reader.path === undefined) return
    incoming.recognised = true
    fork(Effect.ignore(recognise(chat, incoming, reader, reader.path)))
  }

  function onAbandon(chat: string): void {
    for (const incoming of chats.get(chat)?.values() ?? []) drop(incoming)
    chats.delete(chat)
  }

  /** The canvases that a call may change: the one that it writes to, or any if it names no file, as a command does. */
  const reach = (call: ToolCall, place: Place): Effect.Effect<CanvasRef[], Failure> =>
    Effect.gen(function* () {
      const { path, writes: isWrite } = describeCall(call.arguments)
      if (path !== undefined && !isWrite) return []
      const { workspace } = place
      if (path === undefined) {
        const named = patchedCanvases(call.arguments, place) ?? mentionedCanvases(call.arguments)
        const ids = [...(yield* listCanvases(workspace)).map(({ id }) => id), ...named]
        return Array.from(new Set(ids), id => ({ workspace, id }))
      }
      const found = canvasAt(path, place)
      return found ? [found] : []
    })

  const onStart = (call: ToolCall): Effect.Effect<void> =>
    findPlace(call.chat).pipe(
      Effect.flatMap(place => reach(call, place)),
      Effect.flatMap(Effect.forEach(canvases.refresh)),
      Effect.timeout(PATIENCE),
      Effect.ignore,
    )

  /** A command or a patch has written to a canvas if the canvas has changed, and the call names it. It may have failed later. */
  const onEnd = (call: ToolCall, failed: boolean): Effect.Effect<void> =>
    Effect.gen(function* () {
      const incoming = chats.get(call.chat)?.get(call.call)
      if (incoming) drop(incoming)
      chats.get(call.chat)?.delete(call.call)
      const namesFile = describeCall(call.arguments).path !== undefined
      const place = yield* findPlace(call.chat)
      for (const canvas of yield* reach(call, place)) {
        const changed = yield* canvases.refresh(canvas)
        const wrote = namesFile ? !failed : changed && mayHaveWritten(call.arguments, place, canvas.id)
        if (wrote && !incoming?.announced) yield* announce(call.chat, canvas)
      }
    }).pipe(Effect.ignore)

  yield* Effect.addFinalizer(() => Effect.sync(() => [...chats.keys()].forEach(onAbandon)))
  yield* (yield* ToolCalls).observe({ onArguments, onStart, onEnd, onAbandon })
})

export const following: Feature = feature({
  name: 'canvas writes',
  needs: [ToolCalls, SandboxPolicy, Sessions, Canvases, Writes],
  start,
})
