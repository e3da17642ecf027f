// Works out which canvases a tool call has written to.
import * as Effect from 'effect/Effect'
import type { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import type { Sessions } from '../../services/host/Sessions.ts'
import type { ToolResult } from '../../services/host/Turns.ts'
import { describeCall } from './arguments.ts'
import { listCanvases, stampCanvas } from './disk.ts'
import { canvasAt, makeFindPlace, mayHaveWritten } from './place.ts'

const MOST_STAMPS = 500

export type WrittenCanvases = (result: ToolResult) => Effect.Effect<{ readonly workspace: string; readonly id: string }[]>

/**
 * A file tool names its file. A command or a patch has written to the canvases that it mentions, if they have changed since the
 * last result. So each listener of tool results makes its own.
 */
export const makeWrittenCanvases: Effect.Effect<WrittenCanvases, never, SandboxPolicy | Sessions> = Effect.map(
  makeFindPlace,
  findPlace => {
    /** What each chat's canvases were when it last heard of them, oldest first. */
    const stamps = new Map<string, string>()

    const hasChanged = (chat: string, workspace: string, id: string): Effect.Effect<boolean> =>
      Effect.map(stampCanvas(workspace, id), stamp => {
        const key = JSON.stringify([chat, workspace, id])
        const before = stamps.get(key)
        stamps.delete(key)
        stamps.set(key, stamp)
        if (stamps.size > MOST_STAMPS) stamps.delete(stamps.keys().next().value!)
        return stamp !== before
      })

    return ({ chat, arguments: args, failed }) =>
      Effect.gen(function* () {
        const { path, writes } = describeCall(args)
        if (path !== undefined && (!writes || failed)) return []
        const place = yield* findPlace(chat)
        const { workspace } = place
        if (path !== undefined) {
          const canvas = canvasAt(path, place)
          return canvas ? yield* Effect.as(hasChanged(chat, workspace, canvas.id), [canvas]) : []
        }
        const mentioned = (yield* listCanvases(workspace)).filter(({ id }) => mayHaveWritten(args, place, id))
        return (yield* Effect.filter(mentioned, ({ id }) => hasChanged(chat, workspace, id))).map(({ id }) => ({ workspace, id }))
        // Without a policy or a readable folder, there is no canvas to speak of.
      }).pipe(Effect.orElseSucceed(() => []))
  },
)
