// Finds the store that a page's call means, and gives a branch of a chat its copy of the values.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { StoreRef } from '../../contract/calls/state.ts'
import { isCanvasId } from '../../contract/canvas.ts'
import { failed, type Failure } from '../../contract/errors.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { StateFiles, type StateOwner } from './StateFiles.ts'

export class StateOwners extends Context.Tag('dsh-live-ui/StateOwners')<
  StateOwners,
  {
    /** Refuses a chat that the host does not know. */
    readonly find: (store: StoreRef) => Effect.Effect<StateOwner, Failure>
  }
>() {}

const make = Effect.gen(function* () {
  const files = yield* StateFiles
  const policies = yield* SandboxPolicy
  const sessions = yield* Sessions

  /** A branch gets a store even when there is nothing to copy, so that it never takes what its parent stores later. */
  const inherit = (chat: string): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      if (yield* files.exists({ chat })) return
      const { branchOf } = yield* sessions.get(chat)
      if (branchOf === undefined) return
      // The parent may be a branch that was never opened, or a chat that has been deleted.
      yield* Effect.catchIf(
        inherit(branchOf),
        ({ code }) => code === 'UNKNOWN_CHAT' || code === 'CHAT_UNREADABLE',
        () => Effect.void,
      )
      yield* files.copy({ chat: branchOf }, { chat }, { ifMissing: true })
    })

  // `find` does the same, for a branch that was made while the plugin was not running.
  if (sessions.onBranch) yield* sessions.onBranch(chat => Effect.ignoreLogged(inherit(chat)))

  return StateOwners.of({
    find: ({ chat, canvas }) =>
      Effect.gen(function* () {
        const { workspaceRoot: workspace } = yield* policies.resolve(chat)
        if (canvas === undefined) return yield* Effect.as(inherit(chat), { chat })
        return isCanvasId(canvas)
          ? { workspace, canvas }
          : yield* failed('BAD_CANVAS_ID', `${JSON.stringify(canvas)} is no canvas id.`)
      }),
  })
})

export const layer: Layer.Layer<StateOwners, never, StateFiles | SandboxPolicy | Sessions> = Layer.scoped(StateOwners, make)
