// A process that writes persisted state until it is killed, and prints each key once its write has been acknowledged.
import { writeSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { fakeSandboxPolicy } from '../../../src/layers/fake/chats.ts'
import * as States from '../../../src/node/state/States.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { Home } from '../../../src/services/host/Home.ts'
import { SandboxPolicy } from '../../../src/services/host/SandboxPolicy.ts'

const [folder = '', chat = '', name = ''] = process.argv.slice(2)
const policy = Layer.succeed(SandboxPolicy, fakeSandboxPolicy(new Map([[chat, { workspaceRoot: folder, mode: 'read-only' }]])))

await Effect.gen(function* () {
  const states = yield* States.States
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
  Effect.provide(States.layer.pipe(Layer.provide([Stores.layer, policy]), Layer.provide(Layer.succeed(Home, { folder })))),
  Effect.runPromise,
)
