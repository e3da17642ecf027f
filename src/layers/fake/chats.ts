// Fakes of Sessions and SandboxPolicy, over one table of chats that a test can change.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import type { Policy, SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type ChatError, type ChatSummary, type ModelChoice, type Sessions, unknownChat } from '../../services/host/Sessions.ts'

export interface FakeChat {
  readonly workspaceRoot: string
  readonly mode: Policy['mode']
  readonly model?: ModelChoice
  readonly branchOf?: string
  readonly delegatedBy?: string
  readonly directory?: string
  readonly title?: string
}

type Chats = ReadonlyMap<string, FakeChat>

const find = (chats: Chats, id: string): Effect.Effect<FakeChat, ChatError> =>
  Effect.suspend(() => Effect.mapError(Effect.fromNullable(chats.get(id)), () => unknownChat(id)))

export const fakeSessions = (chats: Chats): Context.Tag.Service<Sessions> => ({
  get: id =>
    Effect.map(find(chats, id), ({ model, branchOf, delegatedBy, directory }) => ({
      id,
      model,
      branchOf,
      delegatedBy,
      directory,
    })),
  survey: ids =>
    Effect.sync(() => {
      const summaryOf = (id: string): ChatSummary => ({
        status: chats.has(id) ? 'kept' : 'deleted',
        title: chats.get(id)?.title,
        branches: [...chats].flatMap(([other, { branchOf }]) => (branchOf === id ? [other] : [])),
      })
      return new Map(ids.map(id => [id, summaryOf(id)]))
    }),
})

export const fakeSandboxPolicy = (chats: Chats): Context.Tag.Service<SandboxPolicy> => ({
  resolve: id => Effect.map(find(chats, id), ({ mode, workspaceRoot }) => ({ mode, workspaceRoot, sessionId: id })),
})
