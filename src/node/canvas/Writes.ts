// What each chat's model is writing to canvases right now, and which canvas it wrote last.
import { randomUUID } from 'node:crypto'
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { CanvasFile } from '../../contract/canvas.ts'
import { createLatches } from '../latches.ts'

/** A file's content, as far as the model has written it. */
export interface Draft extends CanvasFile {
  readonly text: () => string
}

export interface LastWrite {
  readonly id: string
  readonly write: string
  readonly at: number
}

export class Writes extends Context.Tag('dsh-live-ui/Writes')<
  Writes,
  {
    /** Oldest first. */
    readonly drafts: (chat: string) => readonly Draft[]
    readonly last: (chat: string) => LastWrite | undefined
    /** A latch that opens whenever either of those may have changed. */
    readonly changes: (chat: string) => Effect.Effect<Effect.Latch, never, Scope.Scope>

    readonly begin: (chat: string, draft: Draft) => void
    readonly grew: (chat: string) => void
    readonly end: (chat: string, draft: Draft) => void
    readonly announce: (chat: string, id: string) => void
  }
>() {}

/** A page can open a chat after its write has begun, so the last write is remembered, for this many chats. */
const MOST_CHATS = 200

function make(): Context.Tag.Service<Writes> {
  const drafts = new Map<Draft, string>()
  const last = new Map<string, LastWrite>()
  const { watch, wake } = createLatches()

  return {
    drafts: chat => [...drafts].flatMap(([draft, owner]) => (owner === chat ? [draft] : [])),
    last: chat => last.get(chat),
    changes: watch,
    begin(chat, draft) {
      drafts.set(draft, chat)
      wake(chat)
    },
    grew: wake,
    end(chat, draft) {
      drafts.delete(draft)
      wake(chat)
    },
    announce(chat, id) {
      last.delete(chat)
      last.set(chat, { id, write: randomUUID(), at: Date.now() })
      for (const oldest of [...last.keys()].slice(0, -MOST_CHATS)) last.delete(oldest)
      wake(chat)
    },
  }
}

export const layer: Layer.Layer<Writes> = Layer.sync(Writes, make)
