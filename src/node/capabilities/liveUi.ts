// Offers the registry to other plugins, as the cordis service `liveUi`. Each registration lives in a fiber of its own.
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as FiberSet from 'effect/FiberSet'
import type { LiveUi } from '../../capabilities/LiveUi.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import { type Feature, feature, untilInterrupted } from '../../services/Graph.ts'
import { Plugins } from '../../services/host/Plugins.ts'
import { adopt } from './adopt.ts'
import { Capabilities } from './Capabilities.ts'

const LONGEST_NAME = 60

/** What to call a registration in a message, however broken it is. */
function labelOf(given: unknown): string {
  const { name } = Object(given) as { name?: unknown }
  return typeof name === 'string' ? CAPABILITY_PREFIX + name.slice(0, LONGEST_NAME) : 'A capability with no name'
}

export const liveUiService: Feature = feature({
  name: 'liveUi',
  needs: [Plugins, Capabilities],
  start: Effect.gen(function* () {
    const capabilities = yield* Capabilities
    const fork = yield* FiberSet.makeRuntime<never>()
    /** A plugin that is reloaded registers again while its old registration is still being released. */
    const leaving = new Map<string, Promise<void>>()

    const register: LiveUi['register'] = given => {
      const label = labelOf(given)
      const predecessor = leaving.get(label)
      let settle: (problems: readonly string[]) => void
      const problems = new Promise<readonly string[]>(resolve => (settle = resolve))

      const fiber = Effect.gen(function* () {
        if (predecessor) yield* Effect.promise(() => predecessor)
        const found = yield* Effect.catchAll(Effect.flatMap(adopt(given), capabilities.register), ({ message }) =>
          Effect.map(capabilities.report(`${label} was not registered. ${message}`), problem => [problem]),
        )
        settle(found)
        return yield* untilInterrupted
      }).pipe(Effect.scoped, Effect.interruptible, fork)
      fiber.addObserver(() => settle([`${label} was removed before it had started.`]))

      function remove(): Promise<void> {
        const released = Effect.runPromise(Effect.asVoid(Fiber.interrupt(fiber)))
        leaving.set(label, released)
        return released.finally(() => leaving.get(label) === released && leaving.delete(label))
      }
      return Object.assign(remove, { problems })
    }

    yield* (yield* Plugins).provide('liveUi', { register } satisfies LiveUi)
  }),
})
