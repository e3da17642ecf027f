// The service graph's promises, with features that record what they hold.
import { expect, it } from '@effect/vitest'
import * as Context from 'effect/Context'
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as fc from 'effect/FastCheck'
import * as Fiber from 'effect/Fiber'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import * as Scope from 'effect/Scope'
import * as Graph from '../../../src/services/Graph.ts'

type Service = { readonly name: string }
const [A, B, C] = ['A', 'B', 'C'].map(name => Context.GenericTag<Service>(`test/${name}`)) as Context.Tag<Service, Service>[]
const quietly = Effect.provide(Logger.remove(Logger.defaultLogger))
const turns = (count: number) => Effect.repeatN(Effect.yieldNow(), count)

function setUp() {
  const graph = Graph.make()
  const log: string[] = []
  const note = (line: string) => Effect.sync(() => void log.push(line))
  const holding = (name: string, release: Effect.Effect<unknown> = Effect.void) =>
    Effect.acquireRelease(note(`+${name}`), () => Effect.zipRight(release, note(`-${name}`)))
  const run = (name: string, needs: Graph.AnyTag[], start: Graph.Feature['start'] = holding(name)) =>
    graph.run({ name, needs, start })
  /** Gives the effect that withdraws it. */
  const offer = (tag: Context.Tag<Service, Service>, name: string) =>
    Effect.gen(function* () {
      const scope = yield* Scope.make()
      yield* Scope.extend(graph.offer(tag, Layer.scoped(tag, Effect.as(holding(name), { name }))), scope)
      return Scope.close(scope, Exit.void)
    })
  return { graph, log, holding, run, offer }
}

it.scoped('a feature runs between its last need arriving and its first leaving, on the service of the moment', () =>
  Effect.gen(function* () {
    const { graph, log, holding, run, offer } = setUp()
    yield* run(
      'both',
      [A, B],
      Effect.flatMap(A, a => holding(`both(${a.name})`)),
    )
    const withdrawA = yield* offer(A, 'a1')
    expect(graph.status()).toEqual([{ name: 'both', on: false, reason: 'needs B' }])
    yield* offer(B, 'b')
    expect(graph.status()).toEqual([{ name: 'both', on: true }])
    yield* withdrawA
    yield* offer(A, 'a2')
    expect(log.join(' ')).toBe('+a1 +b +both(a1) -both(a1) -a1 +a2 +both(a2)')
  }),
)

it.scoped('a replacement that arrives early takes over, and outlasts the one it replaced', () =>
  Effect.gen(function* () {
    const { graph, log, holding, run, offer } = setUp()
    yield* run(
      'user',
      [A],
      Effect.flatMap(A, a => holding(`user(${a.name})`)),
    )
    const withdrawOld = yield* offer(A, 'old')
    yield* offer(A, 'new')
    yield* withdrawOld
    expect(log.join(' ')).toBe('+old +user(old) +new -user(old) +user(new) -old')
    expect(graph.lacking([A])).toBeUndefined()
  }),
)

it.scoped('a derived service leaves with its need, after its own users', () =>
  Effect.gen(function* () {
    const { graph, log, holding, run, offer } = setUp()
    yield* graph.run(Graph.derived(B, [A], Layer.scoped(B, Effect.as(holding('b', turns(3)), { name: 'b' }))))
    yield* run('user', [A, B], holding('user', turns(9)))
    yield* yield* offer(A, 'a')
    expect(log.join(' ')).toBe('+a +b +user -user -b -a')
  }),
)

it.scoped('a failure, a throw or a hang costs only its own feature, which keeps nothing', () =>
  Effect.gen(function* () {
    const { graph, log, holding, run, offer } = setUp()
    const throws = (message: string) => Effect.dieMessage(message)
    yield* graph.offer(B, Layer.scoped(B, Effect.zipRight(holding('half of b'), throws('no b here'))))
    yield* run('needs b', [B])
    yield* run('fails', [A], Effect.zipRight(holding('half a feature'), Effect.fail(new Error('cannot'))))
    yield* run(
      'untidy',
      [A],
      Effect.zipRight(
        holding('untidy'),
        Effect.addFinalizer(() => throws('stuck')),
      ),
    )
    yield* run('hangs', [C], Effect.zipRight(holding('hangs'), Effect.never))
    yield* run('fine', [A])
    graph.subscribe(() => expect.unreachable('a listener throws'))
    const offeringC = yield* Effect.fork(Effect.scoped(graph.offer(C, Layer.succeed(C, { name: 'c' }))))
    const withdrawA = yield* offer(A, 'a')
    expect(graph.status()).toEqual([
      { name: 'needs b', on: false, reason: 'needs B (no b here)' },
      { name: 'fails', on: false, reason: 'cannot' },
      { name: 'untidy', on: true },
      { name: 'hangs', on: false, reason: undefined },
      { name: 'fine', on: true },
    ])
    expect(log).toEqual(expect.arrayContaining(['-half of b', '-half a feature', '+hangs']))
    yield* withdrawA
    yield* Fiber.interrupt(offeringC)
    const names = (sign: string) => log.flatMap(line => (line[0] === sign ? line.slice(1) : [])).sort()
    expect(names('-')).toEqual(names('+'))
  }).pipe(quietly),
)

it.scoped('a service that returns while its feature is still stopping waits for it', () =>
  Effect.gen(function* () {
    const { log, holding, run, offer } = setUp()
    const letGo = yield* Deferred.make<void>()
    yield* run('slow', [A], holding('slow', Deferred.await(letGo)))
    const leaving = yield* Effect.fork(yield* offer(A, 'a1'))
    yield* turns(20)
    const returning = yield* Effect.fork(offer(A, 'a2'))
    yield* turns(20)
    expect(log.join(' ')).toBe('+a1 +slow +a2')
    yield* Deferred.succeed(letGo, undefined)
    yield* Fiber.joinAll([leaving, returning])
    expect(log.filter(line => line.includes('slow')).join(' ')).toBe('+slow -slow +slow')
  }),
)

const steps = fc.array(fc.record({ tag: fc.constantFrom(A, B), offer: fc.boolean(), wait: fc.nat(6) }), { maxLength: 14 })

it('however services come and go, no feature runs twice at once or on a released service, and nothing is left', () =>
  fc.assert(
    fc.asyncProperty(steps, fc.nat(5), async (script, slowness) => {
      const graph = Graph.make()
      const [live, faults] = [new Set<string>(), [] as string[]]
      const hold = (name: string, uses: Service[]) =>
        Effect.acquireRelease(
          Effect.sync(() => (live.has(name) ? faults.push(`${name} twice`) : live.add(name), { name })),
          () =>
            Effect.map(turns(slowness), () => {
              for (const used of uses) if (!live.has(used.name)) faults.push(`${name} outlived ${used.name}`)
              live.delete(name)
            }),
        ).pipe(Effect.tap(turns(slowness)))
      const using = (name: string, tags: Context.Tag<Service, Service>[]) =>
        Effect.flatMap(Effect.all(tags), uses => hold(name, uses))

      const play = Effect.gen(function* () {
        yield* graph.run(Graph.derived(C, [A], Layer.scoped(C, using('derived', [A]))))
        yield* graph.run({ name: 'all', needs: [A, B, C], start: using('all', [A, B, C]) })
        const offering = new Map<unknown, Fiber.RuntimeFiber<never>>()
        for (const [index, { tag, offer, wait }] of script.entries()) {
          const previous = offering.get(tag)
          if (previous) yield* Fiber.interruptFork(previous)
          offering.delete(tag)
          const held = Effect.zipRight(graph.offer(tag, Layer.scoped(tag, hold(`service ${index}`, []))), Effect.never)
          if (offer) offering.set(tag, yield* Effect.forkScoped(Effect.scoped(held)))
          yield* turns(wait)
        }
        yield* turns(300)
        expect([live.has('derived'), live.has('all')]).toEqual([offering.has(A), offering.size === 2])
      })
      await Effect.runPromise(Effect.scoped(play))
      expect([faults, [...live]]).toEqual([[], []])
    }),
    { seed: 20_261_225, numRuns: 80 },
  ))
