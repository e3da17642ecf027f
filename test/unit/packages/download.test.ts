import * as HttpClient from '@effect/platform/HttpClient'
import * as HttpClientResponse from '@effect/platform/HttpClientResponse'
import { describe, expect, it } from '@effect/vitest'
import * as Clock from 'effect/Clock'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Fiber from 'effect/Fiber'
import * as Scope from 'effect/Scope'
import * as TestClock from 'effect/TestClock'
import { makeDownload } from '../../../src/node/packages/download.ts'

const URL = 'https://cdn.test/pkg'

/** Answers with each in turn, and after them says nothing. A number is a status. */
const scripted = (...answers: (number | { status: number; text?: string; after?: number })[]) =>
  Effect.gen(function* () {
    const times: number[] = []
    const signals: AbortSignal[] = []
    const client = HttpClient.make((request, _url, signal) =>
      Effect.flatMap(Clock.currentTimeMillis, now => {
        const answer = answers[times.push(now) - 1]
        signals.push(signal)
        if (!answer) return Effect.never
        const { status, text, after } = typeof answer === 'number' ? { status: answer } : answer
        const response = Effect.succeed(HttpClientResponse.fromWeb(request, new Response(text, { status })))
        return after ? Effect.delay(response, after) : response
      }),
    )
    const download = yield* Effect.provideService(makeDownload, HttpClient.HttpClient, client)
    return { times, signals, ask: Effect.fork(Effect.scoped(download(URL))) }
  })

describe('a download', () => {
  it.scoped('is retried three times, each after twice the wait', () =>
    Effect.gen(function* () {
      const { times, ask } = yield* scripted(503, 429, 408, 500, 200)
      const asking = yield* ask
      yield* TestClock.adjust('1 minute')
      expect((yield* Effect.flip(asking)).reason).toMatch(/answered 500.*after 3 retries/)
      expect(times).toEqual([0, 500, 1500, 3500])
    }),
  )

  it.scoped('is not retried when the answer is final', () =>
    Effect.gen(function* () {
      const { times, ask } = yield* scripted(403)
      expect((yield* Effect.flip(yield* ask)).code).toBe('PACKAGE_REFUSED')
      expect(times).toHaveLength(1)
    }),
  )

  it.scoped('waits through a cold build, in which the CDN sends nothing', () =>
    Effect.gen(function* () {
      const { times, ask } = yield* scripted({ status: 408, after: 30_000 }, { status: 200, after: 29_000 })
      const asking = yield* ask
      yield* TestClock.adjust('1 minute')
      expect((yield* asking).url).toBe(URL)
      expect(times).toEqual([0, 30_500])
    }),
  )

  it.scoped('tells a package that cannot be built from a CDN in trouble', () =>
    Effect.gen(function* () {
      const { times, ask } = yield* scripted(
        { status: 500, text: 'Storage error, please try again' },
        { status: 500, text: 'esbuild: Unexpected "<"' },
      )
      const asking = yield* ask
      yield* TestClock.adjust('1 minute')
      const { code, reason } = yield* Effect.flip(asking)
      expect([code, reason]).toEqual(['PACKAGE_BUILD_FAILED', expect.stringMatching(/cannot build \/pkg.*Unexpected "<"/)])
      expect(times).toHaveLength(2)
    }),
  )

  it.scoped('gives up on a silent CDN after one retry, and ends each request', () =>
    Effect.gen(function* () {
      const { signals, ask } = yield* scripted()
      const asking = yield* ask
      yield* TestClock.adjust('81 seconds')
      expect((yield* Effect.flip(asking)).reason).toMatch(/timed out.*after 1 retry/)
      expect(signals.map(signal => signal.aborted)).toEqual([true, true])
    }),
  )

  it.scoped('goes on for the second asker when the first has left', () =>
    Effect.gen(function* () {
      const { times, ask } = yield* scripted(503, 200)
      const [first, second] = [yield* ask, yield* ask]
      yield* TestClock.adjust('100 millis')
      yield* Fiber.interrupt(first)
      yield* TestClock.adjust('1 second')
      expect((yield* second).url).toBe(URL)
      expect(times).toEqual([0, 500])
    }),
  )

  it.scoped.each(['asker', 'scope'])('stops retrying when its %s has gone', gone =>
    Effect.gen(function* () {
      const scope = yield* Scope.make()
      const { times, ask } = yield* Scope.extend(scripted(503, 200), scope)
      const asking = yield* ask
      yield* TestClock.adjust('100 millis')
      yield* gone === 'asker' ? Fiber.interrupt(asking) : Scope.close(scope, Exit.void)
      yield* TestClock.adjust('1 minute')
      expect(times).toEqual([0])
    }),
  )
})
