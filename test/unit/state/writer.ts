// A process that writes persisted state until it is killed, and prints each key once its write has been acknowledged.
import { writeSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as StateFiles from '../../../src/node/state/StateFiles.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { Home } from '../../../src/services/host/Home.ts'

const [folder = '', chat = '', name = ''] = process.argv.slice(2)

await Effect.gen(function* () {
  const states = yield* StateFiles.StateFiles
  for (let count = 0; ; count++) {
    const key = `${name}-${count}`
    // The ballast makes a write long enough to be cut in the middle.
    yield* states.write({ chat }, [
      [key, key],
      ['ballast', key.repeat(40_000)],
    ])
    writeSync(1, `${key}\n`)
  }
}).pipe(
  Effect.provide(StateFiles.layer.pipe(Layer.provide(Stores.layer), Layer.provide(Layer.succeed(Home, { folder })))),
  Effect.runPromise,
)
