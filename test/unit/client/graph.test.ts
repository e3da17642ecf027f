// @vitest-environment happy-dom
// The browser half's features, on fake services.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import { Cards } from '../../../src/client/Cards.tsx'
import { FEATURES } from '../../../src/client/features.ts'
import { language } from '../../../src/client/ui/words.ts'
import { fakePage } from '../../../src/layers/fake/page.ts'
import { startOnFakes } from '../../../src/layers/fake/start.ts'
import { Conversation } from '../../../src/services/page/Conversation.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Locale } from '../../../src/services/page/Locale.ts'
import { Slots } from '../../../src/services/page/Slots.ts'
import { Transport } from '../../../src/services/page/Transport.ts'

const start = Effect.gen(function* () {
  const page = fakePage()
  const seen = { cards: undefined }
  const probe = feature({ name: 'probe', needs: [Cards], start: Effect.map(Cards, cards => (seen.cards = cards)) })
  const host = yield* startOnFakes([...FEATURES, probe], { profile: page.profile })
  const on = () => host.graph.status().flatMap(status => (status.on ? [status.name] : []))
  return { page, host, seen, on }
})

it.scopedLive('draws replies, follows the language and sends for the reader', () =>
  Effect.gen(function* () {
    const { page, host, seen } = yield* start
    expect(page.replyDrawers.size).toBe(1)
    page.language.set('zh')
    expect(language.get()).toBe('zh')
    yield* Effect.promise(() => seen.cards.sendMessage(host.chat, 'red'))
    expect(page.sent).toEqual([{ chat: host.chat, text: 'red' }])
    yield* Effect.promise(() => expect(seen.cards.sendMessage('other', 'red')).rejects.toMatchObject({ code: 'UNKNOWN_CHAT' }))
  }),
)

it.scopedLive('loses only messages without Conversation, and gets them back', () =>
  Effect.gen(function* () {
    const { page, host, seen, on } = yield* start
    const before = on()
    yield* host.withdraw(Conversation)
    expect(on()).toEqual(before.filter(name => name !== 'messages'))
    yield* Effect.promise(() => expect(seen.cards.sendMessage(host.chat, 'a')).rejects.toMatchObject({ code: 'UNAVAILABLE' }))
    yield* host.offer(Conversation)
    yield* Effect.promise(() => seen.cards.sendMessage(host.chat, 'b'))
    expect(page.sent.map(message => message.text)).toEqual(['b'])
  }),
)

it.scopedLive('keeps its cards when Locale throws', () =>
  Effect.gen(function* () {
    const { page, host } = yield* start
    yield* host.offer(Locale, Layer.die(new Error('no dictionaries')))
    expect(host.graph.status()).toContainEqual({ name: 'language', on: false, reason: 'needs Locale (no dictionaries)' })
    expect(page.replyDrawers.size).toBe(1)
  }).pipe(Effect.provide(Logger.remove(Logger.defaultLogger))),
)

it.scopedLive.each([Slots, Transport].map(tag => ({ tag })))('draws cards again when $tag.key returns', ({ tag }) =>
  Effect.gen(function* () {
    const { host, on } = yield* start
    const before = on()
    yield* host.withdraw(tag)
    expect(on()).not.toContain('inline cards')
    yield* host.offer(tag)
    expect(on()).toEqual(before)
  }),
)

it.live('leaves nothing in the page when it unloads', () =>
  Effect.gen(function* () {
    const page = yield* Effect.scoped(
      Effect.map(start, started => {
        expect(document.head.children.length).toBeGreaterThan(0)
        return started.page
      }),
    )
    expect([page.entries.size, page.replyDrawers.size, document.head.children.length]).toEqual([0, 0, 0])
  }),
)
