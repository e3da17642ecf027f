import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Fiber from 'effect/Fiber'
import * as Schema from 'effect/Schema'
import { startOnFakes } from '../../../src/layers/fake/start.ts'
import { offerTool } from '../../../src/node/offerTool.ts'
import { feature } from '../../../src/services/Graph.ts'
import { ModelTools } from '../../../src/services/host/ModelTools.ts'
import { Settings } from '../../../src/services/host/Settings.ts'

const echo = feature({
  name: 'echo',
  needs: [ModelTools, Settings],
  start: offerTool({
    name: 'echo',
    description: 'Says it back.',
    input: Schema.Struct({
      word: Schema.String.annotations({ description: 'What to say' }),
      wait: Schema.optionalWith(Schema.Boolean, { exact: true }),
    }),
    run: ({ word, wait }) => (wait ? Effect.never : Effect.succeed({ text: word, picture: new Uint8Array(1) })),
  }),
})

const until = (isSo: () => boolean) => Effect.promise(() => expect.poll(isSo).toBe(true))

it.scopedLive('a tool shows its schema, checks its arguments, and gives a picture only to a model that takes one', () =>
  Effect.gen(function* () {
    const { modelTools } = yield* startOnFakes([echo])
    expect(modelTools.offered.get('echo')!.parameters).toEqual({
      type: 'object',
      required: ['word'],
      properties: { word: { type: 'string', description: 'What to say' }, wait: { type: 'boolean' } },
      additionalProperties: false,
    })
    expect(yield* modelTools.call('echo', { word: 'hi', wait: null })).toEqual({ text: 'hi' })
    expect((yield* modelTools.call('echo', { word: 'hi' }, { takesPictures: true })).picture).toHaveLength(1)
    expect((yield* Effect.flip(modelTools.call('echo', { word: 1 }))).message).toMatch(/word: Expected string/)
    expect((yield* Effect.flip(modelTools.call('echo', { word: 'a', wiat: true }))).message).toMatch(/wiat: is unexpected/)
  }),
)

it.scopedLive('the setting takes a tool away at once, with its running calls, and so does the host', () =>
  Effect.gen(function* () {
    const host = yield* startOnFakes([echo], { settings: { modelTools: false } })
    expect(host.modelTools.offered.size).toBe(0)
    host.settings.change({ modelTools: true })
    yield* until(() => host.modelTools.offered.size === 1)

    const waiting = yield* Effect.fork(host.modelTools.call('echo', { word: '', wait: true }))
    yield* Effect.yieldNow()
    host.settings.change({ modelTools: false })
    expect(Exit.isInterrupted(yield* Fiber.await(waiting))).toBe(true)

    host.settings.change({ modelTools: true })
    yield* until(() => host.modelTools.offered.size === 1)
    yield* host.withdraw(ModelTools)
    expect(host.modelTools.offered.size).toBe(0)
  }),
)
