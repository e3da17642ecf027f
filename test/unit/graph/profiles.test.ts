// The whole node half on each fake profile.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import { Bash, ReadDirectory } from '../../support/cardCalls.ts'
import { specifierOf } from '../../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../../src/capabilities/index.ts'
import { modulesOn } from '../../../src/contract/offers.ts'
import { headless, minimal, web } from '../../../src/layers/fake/profiles.ts'
import { type RunningHost, startOnFakes } from '../../../src/layers/fake/start.ts'
import { Capabilities } from '../../../src/node/capabilities/Capabilities.ts'
import { FEATURES } from '../../../src/node/features.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Shell } from '../../../src/services/host/Shell.ts'
import { refusal } from '../../support/capabilitySuite.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const off = ({ graph }: RunningHost) => graph.status().filter(status => !status.on)
const offersOf = (host: RunningHost) =>
  Effect.gen(function* () {
    let offers
    yield* host.graph.run(
      feature({ name: 'test', needs: [Capabilities], start: Effect.map(Capabilities, it => (offers = it.offers)) }),
    )
    return offers
  })
const ALL = BUILT_IN_CAPABILITIES.map(specifierOf)

it.scopedLive('web starts every feature', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(FEATURES, { profile: web })
    expect(off(host)).toEqual([])
    expect(modulesOn((yield* offersOf(host)).get())).toEqual(ALL)
  }),
)

it.scopedLive('headless teaches all that web does, and lacks only what needs a page', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(FEATURES, { profile: headless })
    expect(new Set(off(host).map(status => status.reason))).toEqual(new Set(['needs Listener', 'needs Router']))
    expect(host.prompt.system()).toBe((yield* startOnFakes(FEATURES)).prompt.system())
    expect([...host.skills.catalogue.keys()]).toEqual(['generative-ui'])
  }),
)

it.scopedLive('minimal teaches cards, and no capability that it lacks', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(FEATURES, { profile: minimal })
    for (const { reason } of off(host)) expect(reason).toMatch(/^needs /)
    expect(host.prompt.system()).toContain('ui4a/tsx')
    expect(ALL.filter(module => host.prompt.system().includes(module))).toEqual(['$dsh/chat'])
  }),
)

it.scopedLive('any one service can leave and return, and meanwhile only what needs it is off', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes(FEATURES)
    const prompt = host.prompt.system()
    for (const { tag } of web(host)) {
      yield* host.withdraw(tag)
      const lacked = off(host).flatMap(({ reason }) => reason!.replace('needs ', '').split(', '))
      const gone = [tag.key.split('/').at(-1), ...off(host).map(status => status.name)]
      expect(lacked.length, tag.key).toBeGreaterThan(0)
      expect(gone, tag.key).toEqual(expect.arrayContaining(lacked))
      yield* host.offer(tag)
      expect([off(host), host.prompt.system()], tag.key).toEqual([[], prompt])
    }
  }),
)

it.scopedLive('a service that throws costs its capability, and the offers say why', () =>
  Effect.gen(function* () {
    const host = yield* fakeNode(FEATURES)
    const offered = yield* offersOf(host)
    let changes = 0
    offered.subscribe(() => changes++)
    host.settings.change({ repairRounds: 5 })
    expect(changes).toBe(0)

    yield* host.offer(Shell, Layer.effect(Shell, Effect.dieMessage('no bash here')))
    host.settings.change({ ai: false })
    expect(offered.get().filter(offer => offer.state !== 'on')).toMatchObject([
      { module: '$dsh/exec', state: 'missing', reason: 'Shell (no bash here)' },
      { module: '$dsh/ai', state: 'off', reason: 'ai' },
    ])
    expect(changes).toBe(3)
    expect(off(host).map(status => status.name)).toEqual(['$dsh/exec'])
    expect(ALL.filter(module => !host.prompt.system().includes(module))).toEqual(['$dsh/exec', '$dsh/ai'])
    const { call, chat } = host
    const calls = [call(Bash, { chat, command: 'ls', approved: true }), call(ReadDirectory, { chat, path: '.' })]
    expect(yield* Effect.promise(() => Promise.all(calls.map(refusal)))).toEqual(['UNAVAILABLE', 'resolved'])
  }).pipe(Effect.provide(Logger.remove(Logger.defaultLogger))),
)

for (const [name, profile] of Object.entries({ web, headless, minimal }))
  it.live(`unloading ${name} leaves nothing`, () =>
    Effect.gen(function* () {
      const host = yield* Effect.scoped(startOnFakes(FEATURES, { profile }))
      expect([host.graph.status(), host.prompt.system(), host.prompt.snapshot(), host.skills.catalogue.size]).toEqual([
        [],
        '',
        '',
        0,
      ])
      expect(yield* Effect.flip(host.wire.send({}))).toMatchObject({ code: 'DISCONNECTED' })
    }),
  )
