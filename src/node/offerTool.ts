// Gives the model one of our tools while the setting `modelTools` is on.
import * as Effect from 'effect/Effect'
import * as Queue from 'effect/Queue'
import type * as Scope from 'effect/Scope'
import * as ScopedRef from 'effect/ScopedRef'
import { type ModelTool, ModelTools } from '../services/host/ModelTools.ts'
import { Settings } from '../services/host/Settings.ts'

/** Follows the setting until the Scope closes. Turning it off interrupts the tool's running calls. */
export const offerTool = <Input>(tool: ModelTool<Input>): Effect.Effect<void, never, ModelTools | Settings | Scope.Scope> =>
  Effect.gen(function* () {
    const tools = yield* ModelTools
    const settings = yield* Settings
    const changes = yield* Queue.sliding<void>(1)
    yield* Effect.acquireRelease(
      Effect.sync(() => settings.subscribe(() => Queue.unsafeOffer(changes, undefined))),
      unsubscribe => Effect.sync(unsubscribe),
    )

    const isOffered = yield* ScopedRef.make(() => false)
    const refresh = Effect.gen(function* () {
      const isWanted = settings.get().modelTools
      if (isWanted === (yield* ScopedRef.get(isOffered))) return
      yield* ScopedRef.set(isOffered, Effect.as(isWanted ? tools.register(tool) : Effect.void, isWanted))
    })
    yield* refresh
    yield* Effect.forkScoped(Effect.forever(Effect.zipRight(Queue.take(changes), refresh)))
  })
