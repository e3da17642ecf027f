// What the reader has allowed a chat to change, and where its workspace is.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type { ChatError } from './Sessions.ts'

export interface Policy {
  readonly mode: 'read-only' | 'workspace-write' | 'danger-full-access'
  /** Absolute. */
  readonly workspaceRoot: string
  readonly sessionId: string
}

/** Resolve it again for every action: the reader can change it at any time. An unknown chat gets no default. */
export class SandboxPolicy extends Context.Tag('dsh-live-ui/SandboxPolicy')<
  SandboxPolicy,
  { readonly resolve: (chat: string) => Effect.Effect<Policy, ChatError> }
>() {}
