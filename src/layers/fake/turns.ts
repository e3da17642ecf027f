// Turns in memory, with the verbs by which a test plays the reader and the model.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import { ChatClosed, type Notice, type Reply, type ToolResult, type Turn, type Turns } from '../../services/host/Turns.ts'
import { makeListeners } from '../listeners.ts'

interface Chat {
  readonly turns: Turn[]
  readonly injected: Notice[]
  /** What waits to start a turn: a follow-up, or the reader's text. */
  queue: (Notice | string)[]
  readonly heard: Notice[]
}

export interface FakeTurns extends Context.Tag.Service<Turns> {
  /** The reader sends a message, which opens the chat. It starts a turn, or waits for the one that is running. */
  readonly say: (chat: string, text: string) => Effect.Effect<void>
  /** The model finishes a reply in the running turn, which goes on. */
  readonly reply: (chat: string, text: string, unfinished?: boolean) => Effect.Effect<void>
  /** Ends the running turn, and starts the next if something waits. */
  readonly end: (chat: string, state?: Exclude<Turn['state'], 'running'>) => Effect.Effect<void>
  /** A tool has run. Gives what the listeners add to its result. */
  readonly toolResult: (result: ToolResult) => Effect.Effect<readonly Notice[]>
  /** The notices that have reached the chat's model. */
  readonly heard: (chat: string) => readonly Notice[]
}

export function fakeTurns(): FakeTurns {
  const chats = new Map<string, Chat>()
  const readerMessages = makeListeners<{ chat: string; text: string }, Notice | undefined>()
  const turnEnds = makeListeners<{ chat: string; turn: Turn }, void>()
  const toolResults = makeListeners<ToolResult, Notice | undefined>()
  const loggedMessages = makeListeners<{ chat: string }, void>()

  const open = (id: string): Effect.Effect<Chat, ChatClosed> =>
    Effect.suspend(() => Effect.mapError(Effect.fromNullable(chats.get(id)), () => new ChatClosed({ chat: id })))

  const amend = (id: string, change: (turn: Turn) => Partial<Turn>): Effect.Effect<void> =>
    Effect.sync(() => {
      const turns = chats.get(id)?.turns ?? []
      const turn = turns.at(-1)
      if (turn?.state !== 'running') throw new Error(`No turn is running in ${id}.`)
      turns[turns.length - 1] = { ...turn, ...change(turn) }
    })

  const startNext = (id: string, chat: Chat): Effect.Effect<void> =>
    Effect.gen(function* () {
      const first = chat.turns.at(-1)?.state === 'running' ? undefined : chat.queue.shift()
      if (first === undefined) return
      const byReader = typeof first === 'string'
      chat.turns.push({ turn: chat.turns.length + 1, byReader: false, tags: [], replies: [], state: 'running' })
      const notices = [...chat.injected.splice(0), ...(byReader ? yield* readerMessages.ask({ chat: id, text: first }) : [first])]
      chat.heard.push(...notices)
      yield* amend(id, () => ({ byReader, tags: notices.flatMap(notice => notice.tag ?? []) }))
      yield* loggedMessages.ask({ chat: id })
    })

  const enqueue = (id: string, chat: Chat, input: Notice | string): Effect.Effect<void> =>
    Effect.suspend(() => {
      chat.queue.push(input)
      return startNext(id, chat)
    })

  return {
    history: id => Effect.map(open(id), chat => ({ turns: [...chat.turns], queued: chat.queue.length > 0, delegated: false })),
    logged: id => Effect.map(open(id), chat => [...chat.turns]),
    onMessageLogged: loggedMessages.listen,
    inject: (id, notice) => Effect.map(open(id), chat => void chat.injected.push(notice)),
    followUp: (id, notice) => Effect.flatMap(open(id), chat => enqueue(id, chat, notice)),
    onReaderMessage: readerMessages.listen,
    onTurnEnd: turnEnds.listen,
    onToolResult: toolResults.listen,

    say: (id, text) =>
      Effect.suspend(() => {
        const chat = chats.get(id) ?? { turns: [], injected: [], queue: [], heard: [] }
        chats.set(id, chat)
        return enqueue(id, chat, text)
      }),
    reply: (id, text, unfinished = false) =>
      amend(id, ({ replies }) => {
        const reply: Reply = { step: replies.length + 1, texts: [text], unfinished }
        return { replies: [...replies, reply] }
      }).pipe(Effect.zipLeft(loggedMessages.ask({ chat: id }))),
    end: (id, state = 'completed') =>
      Effect.gen(function* () {
        const chat = yield* Effect.orDie(open(id))
        const ended = turnEnds.ask({ chat: id, turn: { ...chat.turns.at(-1)!, state } })
        const close = amend(id, () => ({ state }))
        if (state === 'completed' || state === 'cut-off')
          return yield* Effect.all([ended, close, startNext(id, chat)], { discard: true })
        chat.queue = chat.queue.filter(input => typeof input === 'string')
        yield* Effect.zipRight(close, ended)
      }),
    toolResult: toolResults.ask,
    heard: id => chats.get(id)?.heard ?? [],
  }
}
