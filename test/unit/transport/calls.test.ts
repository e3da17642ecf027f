// Calls through the real Router and the page's real connection.
import { expect, it, vi } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Schema from 'effect/Schema'
import * as Caller from '../../../src/client/Caller.ts'
import { connect } from '../../../src/engine/transport/connection.ts'
import { keepWatching } from '../../../src/engine/transport/keepWatching.ts'
import { countTabs } from '../../../src/engine/transport/tabs.ts'
import { TIMING } from '../../../src/node/transport/switchboard.ts'
import { type Call, defineCall } from '../../../src/contract/call.ts'
import { WatchSettings } from '../../../src/contract/calls/settings.ts'
import { denied } from '../../../src/contract/errors.ts'
import * as ServeSettings from '../../../src/node/settings/features.ts'
import { Router } from '../../../src/node/transport/Router.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Home } from '../../../src/services/host/Home.ts'
import { Listener } from '../../../src/services/host/Listener.ts'
import { Transport } from '../../../src/services/page/Transport.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const Echo = defineCall({ name: 'echo', input: Schema.Struct({ text: Schema.String }), output: Schema.String })
const Slow = defineCall({ name: 'slow', input: Schema.Number, output: Schema.Number })
const Count = defineCall({ name: 'count', input: Schema.Number, piece: Schema.Number, output: Schema.String })
const Hold = defineCall({ name: 'hold', input: Schema.Null, piece: Schema.Null, output: Schema.Null })
const Fail = defineCall({ name: 'fail', input: Schema.Literal('deny', 'throw', 'wrong'), output: Schema.Number })

const soon = (check: () => void) => vi.waitFor(check, { timeout: 20_000, interval: 5 })
const failure = (call: Promise<unknown>) => call.then(() => expect.unreachable('it resolved')).catch(error => error)

const setUp = Effect.gen(function* () {
  const seen = { echoes: [] as string[], holding: 0 }
  const served = feature({
    name: 'served',
    needs: [Router, Home],
    start: Effect.gen(function* () {
      const { serve } = yield* Router
      yield* serve(Echo, ({ text }) => Effect.sync(() => (seen.echoes.push(text.slice(0, 9)), text)))
      yield* serve(Slow, ms => Effect.as(Effect.sleep(ms), ms))
      yield* serve(Count, (to, emit) =>
        Effect.gen(function* () {
          for (let n = 0; n < to; n++)
            yield* Effect.zipRight(
              Effect.sync(() => emit(n)),
              n % 7 ? Effect.void : Effect.sleep(3),
            )
          return 'done'
        }),
      )
      yield* serve(Hold, (_, emit) =>
        Effect.acquireRelease(
          Effect.sync(() => (seen.holding++, emit(null))),
          () => Effect.sync(() => seen.holding--),
        ).pipe(Effect.zipRight(Effect.never)),
      )
      yield* serve(Fail, how => {
        if (how === 'throw') throw new Error('a bug')
        return how === 'deny' ? denied('NO', 'Not now.') : Effect.succeed('text' as never)
      })
    }),
  })
  return { ...(yield* fakeNode([served, ...ServeSettings.features])), seen }
})

type Stage = Effect.Effect.Success<typeof setUp>
const test = (name: string, run: (stage: Stage) => Promise<unknown>) =>
  it.scopedLive(name, () => Effect.flatMap(setUp, stage => Effect.promise(() => run(stage))))

/** Resolves once the handler runs and the page is polling for it. */
const hold = (call: Call, signal?: AbortSignal) =>
  new Promise<{ ended: Promise<{ code?: string; name: string }> }>(resolve => {
    const ended = failure(call(Hold, null, { signal, onPiece: () => resolve({ ended }) }))
  })

function watchedPage({ wire }: Stage) {
  const kinds: string[] = []
  const page = connect((request, signal) => (kinds.push(request.kind), Effect.runPromise(wire.send(request), { signal })))
  return { ...page, kinds }
}

test('quick calls of one moment share one round trip, and start in order', async stage => {
  const { call, kinds } = watchedPage(stage)
  const texts = ['a', '名字', 'c']
  expect(await Promise.all(texts.map(text => call(Echo, { text })))).toEqual(texts)
  expect(kinds).toEqual(['send'])
  expect(stage.seen.echoes).toEqual(texts)
})

test('a slow call ends by poll, and holds up no quick one', async stage => {
  const { call, kinds } = watchedPage(stage)
  await hold(call)
  const [slow, quick] = [call(Slow, 400), call(Echo, { text: 'first' })]
  expect(await Promise.race([slow, quick])).toBe('first')
  expect(await slow).toBe(400)
  expect(kinds.filter(kind => kind === 'send')).toHaveLength(2)
})

test('pieces of many calls arrive in order, before their outputs', async ({ call }) => {
  const runs = Array.from({ length: 20 }, async (_, size) => {
    const pieces: number[] = []
    expect(await call(Count, size * 5, { onPiece: piece => pieces.push(piece) })).toBe('done')
    expect(pieces).toEqual([...Array(size * 5).keys()])
  })
  await Promise.all(runs)
})

test('large inputs and outputs pass, and one past the limit is refused before it is sent', async stage => {
  const { call, kinds } = watchedPage(stage)
  const texts = ['x', 'y', 'z'].map(letter => letter.repeat(9_000_000))
  const echoes = await Promise.all(texts.map(text => call(Echo, { text })))
  expect(echoes.map((echo, index) => echo === texts[index])).toEqual([true, true, true])
  kinds.length = 0
  expect(await failure(call(Echo, { text: 'x'.repeat(68_000_000) }))).toMatchObject({ code: 'TOO_LARGE' })
  expect(kinds).toEqual([])
})

test('a flood of one call waits in the page, in order, and holds up no other', async stage => {
  const sent: unknown[] = []
  const { call } = connect((request, signal) => {
    if (request.kind === 'send') sent.push(...request.start.flatMap(({ name, input }) => (name === Slow.name ? input : [])))
    return Effect.runPromise(stage.wire.send(request), { signal })
  })
  const stopping = new AbortController()
  for (let n = 0; n < 16; n++) void failure(call(Slow, 600_000, { signal: AbortSignal.any([stopping.signal]) }))
  const later = Array.from({ length: 40 }, (_, ms) => call(Slow, ms))
  expect([await call(Echo, { text: 'past it' }), sent.length]).toEqual(['past it', 16])
  stopping.abort()
  expect(await Promise.all(later)).toEqual(sent.slice(16))
})

test('each kind of failure keeps its code', async ({ call }) => {
  expect(await failure(call(Fail, 'deny'))).toMatchObject({ code: 'NO', denied: true, message: 'Not now.' })
  expect(await failure(call(Fail, 'throw'))).toMatchObject({ code: 'INTERNAL', denied: false })
  expect(await failure(call(Fail, 'wrong'))).toMatchObject({ code: 'INVALID_REPLY' })
  expect(await failure(call({ ...Echo, name: 'absent' }, { text: '' }))).toMatchObject({ code: 'UNAVAILABLE' })
  const invalid = await failure(call(Echo, { text: Array(9999).fill(1) } as never))
  expect(invalid).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining('text: Expected string') })
  expect(invalid.message.length).toBeLessThan(400)
  expect(await call(Echo, { text: 'still here' })).toBe('still here')
})

test('a request that is not the envelope is refused', async ({ wire }) => {
  for (const body of [null, 'send', { kind: 'send' }, { kind: 'poll', link: 7 }])
    expect(await Effect.runPromise(wire.send(body))).toMatchObject({ kind: 'refused' })
})

test('an abort stops that handler only, and one before the send runs nothing', async ({ call, seen }) => {
  const stopping = new AbortController()
  await hold(call)
  const { ended } = await hold(call, stopping.signal)
  const unsent = failure(call(Echo, { text: 'never' }, { signal: stopping.signal }))
  stopping.abort()
  expect([(await ended).name, (await unsent).name]).toEqual(['AbortError', 'AbortError'])
  await soon(() => expect(seen).toEqual({ holding: 1, echoes: [] }))
})

test('a page that closes ends its own handlers', async stage => {
  const page = watchedPage(stage)
  await hold(stage.call)
  const { ended } = await hold(page.call)
  await soon(() => expect(page.kinds.filter(kind => kind === 'poll').length).toBeGreaterThan(1))
  page.close()
  expect((await ended).code).toBe('DISCONNECTED')
  await soon(() => expect(stage.seen.holding).toBe(1))
  expect(await failure(page.call(Echo, { text: '' }))).toMatchObject({ code: 'DISCONNECTED' })
})

for (const [what, tag] of [['the listener', Listener] as const, ["one feature's need", Home] as const])
  test(`when ${what} leaves, open calls are disconnected, and new ones work once it is back`, async stage => {
    const { ended } = await hold(stage.call)
    await Effect.runPromise(stage.withdraw(tag))
    expect(stage.seen.holding).toBe(0)
    expect((await ended).code).toBe('DISCONNECTED')
    await Effect.runPromise(stage.offer(tag))
    expect(await stage.call(Echo, { text: 'back' })).toBe('back')
  })

test('a restart that the page has not noticed costs its open calls, and not the new one', async stage => {
  const page = connect((request, signal) =>
    request.kind === 'poll' ? new Promise(() => {}) : Effect.runPromise(stage.wire.send(request), { signal }),
  )
  const lost = failure(page.call(Hold, null))
  await page.call(Echo, { text: 'before' })
  await Effect.runPromise(Effect.zipRight(stage.withdraw(Listener), stage.offer(Listener)))
  expect(await page.call(Echo, { text: 'after' })).toBe('after')
  expect((await lost).code).toBe('DISCONNECTED')
  expect(stage.seen.echoes).toEqual(['before', 'after'])
})

for (const lost of ['request', 'reply'])
  test(`one lost ${lost} of each kind ends no call, repeats none and drops no piece`, async stage => {
    const losing = new Set<string>()
    const { call } = connect(async (request, signal) => {
      const loses = losing.delete(request.kind)
      const reply = loses && lost === 'request' ? undefined : await Effect.runPromise(stage.wire.send(request), { signal })
      if (loses) throw new Error('lost')
      return reply
    })
    await hold(call)
    losing.add('send').add('poll')
    const pieces: number[] = []
    const answers = [call(Echo, { text: 'once' }), call(Count, 50, { onPiece: piece => pieces.push(piece) })]
    expect(await Promise.all(answers)).toEqual(['once', 'done'])
    await soon(() => expect(losing.size).toBe(0))
    expect([stage.seen, pieces]).toEqual([{ echoes: ['once'], holding: 1 }, [...Array(50).keys()]])
  })

test('a call whose reply is lost in a restart fails, and is not run again', async stage => {
  const { call } = connect(async (request, signal) => {
    const reply = await Effect.runPromise(stage.wire.send(request), { signal })
    if (request.again) return reply
    await Effect.runPromise(Effect.zipRight(stage.withdraw(Listener), stage.offer(Listener)))
    throw new Error('lost')
  })
  expect(await failure(call(Echo, { text: 'once' }))).toMatchObject({ code: 'DISCONNECTED' })
  expect(stage.seen.echoes).toEqual(['once'])
})

test('an idle page holds no connection beside tabs that make no calls', async stage => {
  const closing = new AbortController()
  const [tabs] = Array.from({ length: TIMING.crowd }, () => countTabs(closing.signal))
  await soon(() => expect(tabs()).toBe(TIMING.crowd))
  const replies: unknown[] = []
  const page = connect(
    async (request, signal) => replies[replies.push(await Effect.runPromise(stage.wire.send(request), { signal })) - 1],
    tabs,
  )
  await hold(page.call)
  await soon(() => expect(replies).toContainEqual({ kind: 'events', events: [], pauseMs: TIMING.pauseMs }))
  closing.abort()
})

test('eight idle pages hold no connection, and all hear of a change', async stage => {
  let open = 0
  const heard = new Set<number>()
  const pages = Array.from({ length: 8 }, () =>
    connect((request, signal) => (open++, Effect.runPromise(stage.wire.send(request), { signal }).finally(() => open--))),
  )
  const watch = (call: Call, index: number) =>
    new Promise<void>(ready => keepWatching(call, WatchSettings, {}, { onPiece: ({ ai }) => (ai ? ready() : heard.add(index)) }))
  await Promise.all(pages.map((page, index) => watch(page.call, index)))
  await soon(() => expect(open).toBe(0))
  stage.settings.change({ ai: false })
  await soon(() => expect(heard.size).toBe(8))
})

test('a kept watch begins again after a restart, and not after it is stopped', async stage => {
  const modes: string[] = []
  const stop = keepWatching(stage.call, WatchSettings, {}, { onPiece: ({ exec }) => modes.push(exec) })
  await soon(() => expect(modes).toEqual(['ask']))
  await Effect.runPromise(stage.withdraw(Listener))
  stage.settings.change({ exec: 'off' })
  await Effect.runPromise(stage.offer(Listener))
  await soon(() => expect(modes).toEqual(['ask', 'off']))
  stop()
  stage.settings.change({ exec: 'allow' })
  await stage.call(Slow, 300)
  expect(modes).toEqual(['ask', 'off'])
})

test("Caller's calls end with its layer", async ({ wire, seen }) => {
  const layer = Layer.provide(Caller.layer, Layer.succeed(Transport, wire))
  const use = Effect.flatMap(Caller.Caller, ({ call }) => Effect.promise(() => hold(call)))
  const { ended } = await Effect.runPromise(Effect.provide(use, layer))
  expect((await ended).code).toBe('DISCONNECTED')
  await soon(() => expect(seen.holding).toBe(0))
})
