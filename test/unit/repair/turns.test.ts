import * as Effect from 'effect/Effect'
import { afterEach, expect, it, vi } from 'vitest'
import { layer } from '../../../src/layers/cordis/host/Turns.ts'
import { mount } from '../../../src/layers/cordis/optional.ts'
import { fakeCordis } from '../../../src/layers/fake/cordis.ts'
import { feature } from '../../../src/services/Graph.ts'
import { Turns } from '../../../src/services/host/Turns.ts'

let dispose: () => Promise<void>
afterEach(() => dispose())

/** The adapter over one agent, whose log already holds `past`. */
async function open(version: number, past = []) {
  const events = past.map((event, seq) => ({ ...event, seq }))
  const session = { id: 'chat', header: { version }, events }
  const inbox = {
    nextTurn: [],
    remove: (id: string) => (inbox.nextTurn = inbox.nextTurn.filter(message => message.id !== id)),
  }
  const agent = { session, inbox, followup: message => inbox.nextTurn.push(message) }
  const cordis = fakeCordis({ agents: { get: (id: string) => (id === 'chat' ? agent : undefined) } })
  dispose = cordis.dispose
  const turns = await new Promise(resolve =>
    mount(cordis.ctx, [layer('dsh-live-ui')], [feature({ name: 'test', needs: [Turns], start: Effect.map(Turns, resolve) })]),
  )
  function append(type: string, data: object) {
    events.push({ type, data, seq: events.length })
    cordis.emit('session/event', session, events.at(-1))
  }
  const followUp = (tag?: string) => Effect.runPromise(turns.followUp('chat', { summary: 's'.repeat(200), text: 'text', tag }))
  return { turns, inbox, append, followUp }
}

it.each([
  [0, { kind: 'plugin', plugin: 'dsh-live-ui' }],
  [3, { kind: 'plugin', plugin: 'dsh-live-ui' }],
  [4, { kind: 'dsh-live-ui' }],
])('gives a notice the source that a log of format %i accepts', async (version, producer) => {
  const { inbox, followUp } = await open(version)
  await followUp()
  expect(inbox.nextTurn[0].source).toEqual({ ...producer, form: 'notice', summary: 's'.repeat(120) })
})

it("withdraws its follow-up on Stop, and leaves the reader's own", async () => {
  const { inbox, append, followUp } = await open(4)
  append('turn/start', { turn: 1 })
  await followUp()
  inbox.nextTurn.push({ id: 'theirs' })
  append('turn/end', { reason: { kind: 'aborted' } })
  await vi.waitFor(() => expect(inbox.nextTurn).toEqual([{ id: 'theirs' }]))
})

it("joins the stored log to new events, with a notice's tag and both hosts' marks of a cut-off", async () => {
  const limit = { type: 'finish', reason: { kind: 'max-tokens' } }
  const message = {
    content: [
      { type: 'reasoning', text: 'draft' },
      { type: 'text', text: 'answer' },
    ],
  }
  const { turns, inbox, append, followUp } = await open(4, [
    { type: 'turn/start', data: { turn: 1 } },
    { type: 'user/message', data: { id: 'a', source: { kind: 'user' } } },
    { type: 'assistant/chunk', data: { chunk: limit } },
    { type: 'assistant/message', data: { step: 1, message } },
    { type: 'turn/end', data: { reason: { kind: 'max-tokens' } } },
  ])
  await followUp('mine')
  append('turn/start', { turn: 2 })
  append('user/message', inbox.nextTurn.pop())
  append('assistant/message', { step: 1, message })
  append('assistant/message', { step: 2, message, stream: [{ chunk: limit }] })
  const reply = (step: number, unfinished: boolean) => ({ step, texts: ['answer'], unfinished })
  expect((await Effect.runPromise(turns.history('chat'))).turns).toEqual([
    { turn: 1, byReader: true, tags: [], replies: [reply(1, true)], state: 'cut-off' },
    { turn: 2, byReader: false, tags: ['mine'], replies: [reply(1, false), reply(2, true)], state: 'running' },
  ])
  expect(await Effect.runPromise(Effect.flip(turns.history('other')))).toMatchObject({ code: 'CHAT_CLOSED' })
})
