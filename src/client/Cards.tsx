// The card host as a service of the page, with the optional services that cards can use.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as FiberSet from 'effect/FiberSet'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import type { ComponentType, ReactNode } from 'react'
import { UNAVAILABLE } from '../contract/call.ts'
import { failed } from '../contract/errors.ts'
import { createStore, type Store } from '../utils/store.ts'
import { Conversation } from '../services/page/Conversation.ts'
import { derived, feature, type Feature } from '../services/Graph.ts'
import { Theme } from '../services/page/Theme.ts'
import type { CardHost } from '../engine/cards/host.ts'
import type { Surroundings } from '../engine/cards/types.ts'
import css from './chrome/chrome.css'
import { type Extra, ExtrasContext } from './chrome/extras.tsx'
import { Caller } from './Caller.ts'
import { CardHostContext } from './cardHost.tsx'
import { type Lazy, lazily } from './onDemand.tsx'
import { addStyles } from './ui/page.ts'
import { language } from './ui/words.ts'

type Send = Surroundings['sendMessage']

export class Cards extends Context.Tag('dsh-live-ui/Cards')<
  Cards,
  {
    readonly host: Lazy<CardHost>
    /** Goes around anything that draws a card's chrome. */
    readonly Provider: ComponentType<{ readonly children: ReactNode }>
    /** Adds to every card's chrome until the Scope closes. */
    readonly extend: (extra: Extra) => Effect.Effect<unknown, never, Scope.Scope>
    /** Sends as the reader, while the host has a Conversation. */
    readonly sendMessage: Send
    readonly sendWith: (send: Send) => Effect.Effect<unknown, never, Scope.Scope>
  }
>() {}

/** A list whose members each stay for the length of a Scope. */
function scopedList<A>(): Store<readonly A[]> & { readonly add: (member: A) => Effect.Effect<unknown, never, Scope.Scope> } {
  const list = createStore<readonly A[]>([])
  return {
    ...list,
    add: member =>
      Effect.acquireRelease(
        Effect.sync(() => list.set([...list.get(), member])),
        () => Effect.sync(() => list.set(list.get().filter(other => other !== member))),
      ),
  }
}

const make = Effect.gen(function* () {
  const { call } = yield* Caller
  const theme = yield* Theme
  const extras = scopedList<Extra>()
  const senders = scopedList<Send>()
  const sendMessage: Send = (chat, text, options) =>
    senders.get()[0]?.(chat, text, options) ??
    Promise.reject(failed(UNAVAILABLE, 'This host does not let a plugin send messages.'))
  const life = yield* Effect.acquireRelease(
    Effect.sync(() => new AbortController()),
    stop => Effect.sync(() => stop.abort()),
  )
  yield* addStyles(css)
  const host = lazily(async () => {
    const { createCardHost } = await import('../engine/cards/host.ts')
    return createCardHost({ call, theme, language, holdsRevisits: true, sendMessage, outbox: true }, life.signal)
  })
  return Cards.of({
    host,
    Provider: ({ children }) => (
      <CardHostContext.Provider value={host}>
        <ExtrasContext.Provider value={extras}>{children}</ExtrasContext.Provider>
      </CardHostContext.Provider>
    ),
    extend: extras.add,
    sendMessage,
    sendWith: senders.add,
  })
})

const messages = Effect.gen(function* () {
  const cards = yield* Cards
  const conversation = yield* Conversation
  const run = yield* FiberSet.makeRuntimePromise()
  const { call } = yield* Caller
  yield* cards.sendWith(async (chat, text, options = {}) => {
    const { deliver } = await import('./asking/deliver.ts')
    await deliver(call, chat, text, options, () =>
      run(Effect.either(conversation.send(chat, text))).then(Either.getOrThrowWith(error => error)),
    )
  })
})

export const features: readonly Feature[] = [
  derived(Cards, [Caller, Theme], Layer.scoped(Cards, make)),
  feature({ name: 'messages', needs: [Cards, Caller, Conversation], start: messages }),
]
