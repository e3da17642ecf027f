// The reader's own changes to canvases obey the chat's policy, as the model's do.
import * as Effect from 'effect/Effect'
import { READ_ONLY } from '../../contract/calls/canvas.ts'
import { denied, type Failure } from '../../contract/errors.ts'
import type { Policy, SandboxPolicy } from '../../services/host/SandboxPolicy.ts'

export const writablePolicy = (policies: SandboxPolicy['Type'], chat: string): Effect.Effect<Policy, Failure> =>
  Effect.filterOrFail(
    policies.resolve(chat),
    ({ mode }) => mode !== 'read-only',
    () => denied(READ_ONLY, 'This chat is read-only, so nothing was written.'),
  )
