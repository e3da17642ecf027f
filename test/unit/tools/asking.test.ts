// The node half of asking, with a page that the test plays.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import { askAboutTrip } from '../../../scripts/replay/form.ts'
import { CloseForm, WatchForms } from '../../../src/contract/calls/asking.ts'
import { AnnounceMessage, FollowMessage, RemoveChip } from '../../../src/contract/calls/attachments.ts'
import { stringSoFar } from '../../../src/layers/cordis/page/toolView.tsx'
import { FEATURES } from '../../../src/node/features.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const FORM = 'import { submit } from "$dsh/chat"\nexport default () => <button onClick={() => submit(1)}>Go</button>'

const start = Effect.gen(function* () {
  const host = yield* fakeNode(FEATURES)
  let waiting
  host.call(WatchForms, { chat: host.chat }, { onPiece: forms => (waiting = forms) }).catch(() => {})
  const ask = (source: string, caller = {}) => host.modelTools.call('ask_with_card', { source }, { call: 'a', ...caller })
  return {
    ...host,
    ask,
    refusal: (source: string, caller = {}) => Effect.map(Effect.flip(ask(source, caller)), ({ message }) => message),
    waits: (...forms: string[]) => Effect.promise(() => expect.poll(() => waiting, { timeout: 20_000 }).toEqual(forms)),
    /** Gives null, or the code of the failure. */
    send: (spec, input: object, options = {}) =>
      Effect.promise(() => host.call(spec, { chat: host.chat, ...input }, options).catch(error => error.code)),
  }
})

it.scopedLive('a form takes one answer, refuses bad ones without ending, and is withdrawn by Stop', () =>
  Effect.gen(function* () {
    const t = yield* start
    const submit = (json: string) => t.send(CloseForm, { form: 'a', outcome: { kind: 'submitted', json } })
    const asked = yield* Effect.fork(t.ask(FORM))
    yield* t.waits('a')
    expect(yield* submit('{')).toBe('INVALID_ARGUMENT')
    expect(yield* submit(JSON.stringify('名'.repeat(40_000)))).toBe('TOO_LARGE')
    expect(yield* t.send(CloseForm, { chat: 'other', form: 'a', outcome: { kind: 'skipped' } })).toBe('FORM_CLOSED')
    expect([yield* submit('[1]'), yield* submit('[2]')]).toEqual([null, 'FORM_CLOSED'])
    expect(yield* Fiber.join(asked)).toEqual({ text: '[1]' })

    const stopped = yield* Effect.fork(t.ask(FORM, { call: 'b' }))
    yield* t.waits('b')
    yield* Fiber.interrupt(stopped)
    yield* t.waits()
  }),
)

it.scopedLive('it does not wait in a subagent, or for a form that cannot be answered', () =>
  Effect.gen(function* () {
    const t = yield* start
    expect(yield* t.refusal(FORM, { delegated: true })).toContain('Nobody can be asked')
    expect(yield* t.refusal('export default () => <p>Hello</p>')).toContain('never calls `submit(value)`')
    expect(yield* t.refusal(FORM.replace('</button>', '</p>'))).toMatch(/does not work[^]*card\.tsx:2:\d+: error/)
    yield* t.waits()
  }),
)

it.scopedLive('messages with the same words each get their own data, and a removed chip sends none', () =>
  Effect.gen(function* () {
    const t = yield* start
    const announce = (json: string) => t.send(AnnounceMessage, { text: 'These', data: { json, label: 'Data' } })
    expect(yield* t.send(FollowMessage, { key: yield* announce('"refused"'), accepted: false })).toBe('withdrawn')
    yield* t.send(RemoveChip, { key: yield* announce('"removed"') })
    const key = yield* announce('"</card-data>"')
    const heard = () => t.turns.heard(t.chat).map(({ text }) => text.split('\n')[2])
    yield* t.turns.say(t.chat, 'These')
    yield* t.turns.say(t.chat, 'These')
    expect(heard()).toEqual([])
    const onPiece = () => void Effect.runPromise(t.turns.end(t.chat))
    expect(yield* t.send(FollowMessage, { key, accepted: true }, { onPiece })).toBe('sent')
    expect(heard()).toEqual([String.raw`"\u003c/card-data>"`])
  }),
)

it('any prefix of the arguments gives a prefix of the source', () => {
  const source = 'a "b" \\n\n\u0001 名 "source": "x"'
  const json = JSON.stringify({ source })
  for (let end = 0; end < json.length; end++) expect(source.startsWith(stringSoFar(json.slice(0, end), 'source'))).toBe(true)
  expect(stringSoFar(json.slice(0, -2), 'source')).toBe(source)
})

it("the replay model's reply comes from the answer", () => {
  expect(askAboutTrip(undefined).tools).toMatchObject([{ name: 'ask_with_card' }])
  expect(askAboutTrip('{"city":"Oslo","nights":4,"budget":1000}').text).toContain('Oslo, €1000 gives you €250 a night')
})
