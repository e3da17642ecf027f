import { expect, it, vi } from '@effect/vitest'
import * as Chunk from 'effect/Chunk'
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as Stream from 'effect/Stream'
import { asFailure } from '../../../src/contract/errors.ts'
import {
  changes,
  feature,
  hostLayers,
  Llm,
  LlmError,
  mount,
  streamText,
  toolCallEvents,
  ToolCalls,
  turnEnds,
  Turns,
  WebSearch,
} from '../../../src/library/services.ts'
import { fakeCordis, fakeLlm, fakeToolCalls, startOnFakes } from '../../../src/library/testing.ts'
import { createStore } from '../../../src/utils/store.ts'

const collect = stream => Effect.map(Stream.runCollect(stream), Chunk.toArray)

/** Starts to collect the first `count` elements, and returns once the stream has subscribed. */
const listen = (stream, count) => Effect.zipLeft(Effect.fork(collect(Stream.take(stream, count))), Effect.sleep(0))

it('files a code of the host that is not on the list under the catch-all, and still gives it to a card', () => {
  const error = code => new LlmError({ code, message: 'No.', denied: false })
  expect([error('AUTH').code, error('AUTH').hostCode]).toEqual(['AUTH', undefined])
  expect([error('NEW_IN_DSH').code, error('NEW_IN_DSH').hostCode]).toEqual(['AI_FAILED', 'NEW_IN_DSH'])
  expect(asFailure(error('NEW_IN_DSH'))).toEqual({ code: 'NEW_IN_DSH', message: 'No.', denied: false })
})

it.live('streams an answer, with the pieces that came before a failure', () =>
  Effect.gen(function* () {
    const llm = fakeLlm()
    const cut = new LlmError({ code: 'MAX_TOKENS', message: 'Cut off.', denied: false })
    llm.answer = (_, onText) =>
      Effect.zipRight(
        Effect.sync(() => ['a', 'b'].forEach(text => onText(text))),
        cut,
      )
    const pieces = streamText({ prompt: 'go' }).pipe(Stream.catchAll(error => Stream.make(error.code)))
    expect(yield* Effect.provideService(collect(pieces), Llm, llm)).toEqual(['a', 'b', 'MAX_TOKENS'])
  }),
)

it.live('ends the request when its stream is ended early', () =>
  Effect.gen(function* () {
    const llm = fakeLlm()
    llm.answer = (_, onText) =>
      Effect.zipRight(
        Effect.sync(() => onText('a')),
        Effect.never,
      )
    expect(yield* Effect.provideService(collect(Stream.take(streamText({ prompt: 'go' }), 1)), Llm, llm)).toEqual(['a'])
    expect(llm.running).toBe(0)
  }),
)

it.live('streams tool calls in order', () =>
  Effect.gen(function* () {
    const toolCalls = fakeToolCalls()
    const events = yield* listen(Stream.provideService(toolCallEvents, ToolCalls, toolCalls), 4)
    toolCalls.stream('chat', 'call', '{}')
    yield* toolCalls.run({ chat: 'chat', call: 'call', arguments: {} }, () => {})
    toolCalls.abandon('chat')
    expect((yield* Fiber.join(events)).map(event => event._tag)).toEqual(['Arguments', 'Start', 'End', 'Abandon'])
  }),
)

it.scopedLive('streams the ends of turns', () =>
  Effect.gen(function* () {
    const { turns, chat } = yield* startOnFakes([])
    const ends = yield* listen(Stream.provideService(turnEnds, Turns, turns), 1)
    yield* Effect.all([turns.say(chat, 'Hello.'), turns.reply(chat, 'Hi.'), turns.end(chat)])
    expect(yield* Fiber.join(ends)).toMatchObject([{ chat, turn: { replies: [{ texts: ['Hi.'] }] } }])
  }),
)

it.live("streams a store's value and its changes", () =>
  Effect.gen(function* () {
    const store = createStore('en')
    const values = yield* listen(changes(store), 2)
    store.set('zh')
    expect(yield* Fiber.join(values)).toEqual(['en', 'zh'])
  }),
)

it('runs a call to the host in a span', async () => {
  const spans = []
  const cordis = fakeCordis({ web: { search: async () => ({ sources: [], truncated: false }) } })
  const start = Effect.gen(function* () {
    const tracer = yield* Effect.tracer
    const span = (name, ...rest) => (spans.push(name), tracer.span(name, ...rest))
    yield* Effect.withTracer((yield* WebSearch).search({ query: 'tides' }), { ...tracer, span })
  })
  mount(cordis.ctx, [hostLayers.WebSearch], [feature({ name: 'searching', needs: [WebSearch], start })])
  await vi.waitFor(() => expect(spans).toEqual(['WebSearch.search']))
  await cordis.dispose()
})

it("logs under the caller's name, also inside a nested inject", async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const cordis = fakeCordis()
  const broken = (name, needs) => feature({ name, needs, start: Effect.fail('broken') })
  mount(cordis.ctx, [hostLayers.WebSearch], [broken('first', []), broken('later', [WebSearch])], { name: 'journal' })
  await cordis.provide('web', {})
  await vi.waitFor(() =>
    expect(warn.mock.calls.map(([line]) => line)).toEqual(['journal: first is off', 'journal: later is off']),
  )
  await cordis.dispose()
  warn.mockRestore()
})
