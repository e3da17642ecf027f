// Runs the effects that share a key one after another. A key costs nothing while it is idle.
import * as Effect from 'effect/Effect'

export type InTurn = <A, E, R>(key: string, work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

export function createTurns(): InTurn {
  const last = new Map<string, Promise<void>>()
  return (key, work) =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        const earlier = last.get(key) ?? Promise.resolve()
        let finish = (): void => {}
        const finished = new Promise<void>(resolve => (finish = resolve))
        // One that is interrupted while it waits must not let those behind it overtake those ahead.
        const mine: Promise<void> = Promise.all([earlier, finished]).then(() => {
          if (last.get(key) === mine) last.delete(key)
        })
        last.set(key, mine)
        return { earlier, finish }
      }),
      ({ earlier }) =>
        Effect.zipRight(
          Effect.promise(() => earlier),
          work,
        ),
      ({ finish }) => Effect.sync(finish),
    )
}
