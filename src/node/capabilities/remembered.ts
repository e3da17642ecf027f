// Keeps the calls that the reader has allowed for good. They are in the plugin's home, where no card or command of a sandboxed chat writes.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import {
  isSameCall,
  ListRemembered,
  RememberedCall,
  type RememberingCard,
  SetRemembered,
} from '../../contract/calls/remembered.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type Format, type StoreFile, Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'

interface Allowed {
  readonly calls: readonly RememberedCall[]
}

export const ALLOWED: Format<Allowed> = {
  name: 'allowed',
  version: 1,
  schema: Schema.Struct({ calls: Schema.Array(RememberedCall) }),
  empty: { calls: [] },
}

export const canvasKey = (workspace: string, id: string): string => `canvas ${id} ${workspace}`

export const remembering: Feature = feature({
  name: 'remembered commands',
  needs: [Router, SandboxPolicy, Stores],
  start: Effect.gen(function* () {
    const router = yield* Router
    const policies = yield* SandboxPolicy
    const stores = yield* Stores

    const fileOf = ({ chat, id, canvas }: RememberingCard): Effect.Effect<StoreFile<Allowed>, Failure> =>
      Effect.map(policies.resolve(chat), ({ workspaceRoot }) =>
        stores.file(ALLOWED, canvas === undefined ? `card ${chat} ${id}` : canvasKey(workspaceRoot, canvas)),
      )

    yield* router.serve(ListRemembered, ({ card }) =>
      Effect.gen(function* () {
        return (yield* (yield* fileOf(card)).read).value.calls
      }),
    )

    yield* router.serve(SetRemembered, ({ card, call, isAllowed }) =>
      Effect.gen(function* () {
        const { value } = yield* (yield* fileOf(card)).update(({ calls }) => {
          const others = calls.filter(other => !isSameCall(other, call))
          return Effect.succeed({ calls: isAllowed ? [...others, call].slice(-LIMITS.rememberedCalls) : others })
        })
        return value.calls
      }),
    )
  }),
})
