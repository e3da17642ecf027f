// What waits to go to the model with the reader's next message. It starts no turn, and lasts until the host stops.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { Chip } from '../../contract/calls/attachments.ts'
import { type Notice, Turns } from '../../services/host/Turns.ts'
import { createStore, type Store } from '../../utils/store.ts'

export interface Attachment {
  /** A second attachment with this key replaces the first. */
  readonly key: string
  /** With a chip, the reader sees it over the composer and can remove it. */
  readonly chip?: Omit<Chip, 'key'>
  /** It waits for a message with this text. Without it, any message takes it. */
  readonly message?: string
  /** Runs when the message is about to reach the model, which waits for it. Undefined if there is nothing to say by then. */
  readonly notice: Effect.Effect<Notice | undefined>
}

export class Attachments extends Context.Tag('dsh-live-ui/Attachments')<
  Attachments,
  {
    readonly add: (chat: string, attachment: Attachment) => void
    readonly remove: (chat: string, key: string) => void
    /** The reader does not want it sent. One that waits for a message stays, empty, so that it keeps its place among others. */
    readonly removeChip: (chat: string, key: string) => void
    readonly waiting: Store<ReadonlyMap<string, readonly Attachment[]>>
  }
>() {}

/** Past these, the oldest are dropped. */
const MOST = { inAChat: 20, chats: 200 } as const

function joined(notices: readonly Notice[]): Notice | undefined {
  if (notices.length === 0) return undefined
  return {
    summary: notices.map(({ summary }) => summary).join('; '),
    text: notices.map(({ text }) => text).join('\n\n'),
    pictures: notices.flatMap(({ pictures = [] }) => pictures),
  }
}

const make: Effect.Effect<Context.Tag.Service<Attachments>, never, Turns | Scope.Scope> = Effect.gen(function* () {
  const waiting = createStore<ReadonlyMap<string, readonly Attachment[]>>(new Map())
  const waitingIn = (chat: string): readonly Attachment[] => waiting.get().get(chat) ?? []

  function set(chat: string, attachments: readonly Attachment[]): void {
    const others = [...waiting.get()].filter(([id]) => id !== chat).slice(-MOST.chats)
    waiting.set(new Map(attachments.length > 0 ? [...others, [chat, attachments.slice(-MOST.inAChat)]] : others))
  }
  const without = (chat: string, key: string): Attachment[] => waitingIn(chat).filter(other => other.key !== key)

  /** Two messages with the same words each take one of the attachments that wait for those words, in order. */
  function take(chat: string, text: string): Attachment[] {
    const all = waitingIn(chat)
    // Messages that reach the model together come as one text, with line breaks between them.
    const framed = (words: string): string => `\n${words.trim().replaceAll('\n', '\n\n')}\n`
    const timesSaid = (message: string): number => framed(text).split(framed(message)).length - 1
    const due = all.filter(
      ({ message }, index) =>
        message === undefined || all.slice(0, index).filter(other => other.message === message).length < timesSaid(message),
    )
    if (due.length > 0)
      set(
        chat,
        all.filter(attachment => !due.includes(attachment)),
      )
    return due
  }

  yield* (yield* Turns).onReaderMessage(({ chat, text }) =>
    Effect.forEach(take(chat, text), ({ notice }) => notice, { concurrency: 'unbounded' }).pipe(
      Effect.map(notices => joined(notices.filter(notice => notice !== undefined))),
    ),
  )

  return {
    waiting,
    add: (chat, attachment) => set(chat, [...without(chat, attachment.key), attachment]),
    remove: (chat, key) => set(chat, without(chat, key)),
    removeChip(chat, key) {
      const emptied = ({ message }: Attachment): Attachment[] =>
        message === undefined ? [] : [{ key, message, notice: Effect.succeed(undefined) }]
      set(
        chat,
        waitingIn(chat).flatMap(attachment => (attachment.key === key ? emptied(attachment) : attachment)),
      )
    },
  }
})

export const layer: Layer.Layer<Attachments, never, Turns> = Layer.scoped(Attachments, make)
