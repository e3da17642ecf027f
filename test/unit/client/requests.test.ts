// @vitest-environment happy-dom
// What the page does with a frame's requests, whatever the frame claims.
import { expect, it, vi } from 'vitest'
import { createActivity } from '../../../src/engine/cards/activity.ts'
import { createAuthority } from '../../../src/engine/cards/authority.ts'
import { createRequests } from '../../../src/engine/cards/requests.ts'
import { spelledOut } from '../../../src/client/chrome/Approval.tsx'
import { denied } from '../../../src/contract/errors.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { createStore } from '../../../src/utils/store.ts'

function setUp({ gate = 'open', gesture = true } = {}) {
  const [made, posted, sent] = [[], [], []]
  const stop = new AbortController()
  const context = {
    chat: 'own',
    async call(spec, input, { signal }) {
      if (input.approved === false) throw denied('APPROVAL_REQUIRED', 'Ask.')
      made.push({ name: spec.name, ...input })
      if (input.prompt) await new Promise((_, reject) => signal.addEventListener('abort', reject))
      return 'ok'
    },
    sendMessage: async (chat, text) => void sent.push([chat, text]),
    authority: createAuthority(),
    activity: createActivity(),
    gate: createStore(gate),
    sandbox: { post: message => posted.push(message), hasGesture: async () => gesture },
    signal: stop.signal,
  }
  const { handle, inFlight } = createRequests(context)
  let id = 0
  return {
    ...context,
    made,
    posted,
    sent,
    stop,
    handle,
    inFlight,
    ask: (name, input) => handle({ type: 'call', id: ++id, name, input }),
    statuses: () => context.activity.get().map(entry => entry.status),
  }
}
const settle = () => new Promise(resolve => setImmediate(resolve))

it('acts for the card’s own chat, and takes no approval from the frame', async () => {
  const t = setUp()
  t.ask('readFile', { path: 'a', chat: 'other' })
  t.ask('bash', { command: 'ls', approved: true })
  await settle()
  expect(t.made).toEqual([{ name: 'fs.readFile', chat: 'own', path: 'a' }])
  expect(t.authority.questions.get().map(question => question.command)).toEqual(['ls'])
})

it('holds all but reads until the source is complete', async () => {
  const t = setUp({ gate: 'held' })
  t.ask('readdir', { path: '.' })
  t.ask('writeFile', { path: 'a', text: '' })
  t.ask('bash', { command: 'ls' })
  t.ask('streamText', { prompt: 'hi' })
  t.ask('search', { query: 'tides' })
  await settle()
  expect([t.made.length, t.authority.questions.get().length]).toEqual([1, 0])
  t.gate.set('open')
  await settle()
  expect(t.statuses()).toEqual(['done', 'done', 'waiting', 'running', 'done'])
})

it('refuses held calls when the source stays unfinished', async () => {
  const t = setUp({ gate: 'held' })
  t.ask('writeFile', { path: 'a', text: '' })
  t.gate.set('shut')
  await settle()
  expect([t.made, t.posted[0].failure]).toMatchObject([[], { code: 'CARD_UNFINISHED', denied: true }])
})

it('asks once, and again after Deny or a change of source', async () => {
  const t = setUp()
  const run = async answer => {
    t.ask('bash', { command: 'ls' })
    await settle()
    const asked = t.authority.questions.get().length
    if (asked) t.authority.answer(answer)
    await settle()
    return [asked, t.statuses().at(-1)]
  }
  expect([await run(false), await run(true), await run(false)]).toEqual([
    [1, 'denied'],
    [1, 'done'],
    [0, 'done'],
  ])
  t.authority.revoke()
  expect(await run(false)).toEqual([1, 'denied'])
})

it('ends calls and questions with the frame', async () => {
  const t = setUp()
  t.ask('streamText', { prompt: 'hi' })
  t.ask('bash', { command: 'ls' })
  await settle()
  t.stop.abort()
  await settle()
  expect([t.statuses(), t.inFlight(), t.authority.questions.get()]).toEqual([['cancelled', 'cancelled'], 0, []])
})

it('names a bad argument, and a rate that is too high', async () => {
  const t = setUp()
  t.ask('readFile', { path: 7 })
  await settle()
  expect(t.posted[0].failure).toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(/readFile.*path.*string/s),
  })
  for (let count = 0; count < 1000; count++) t.ask('readFile', { path: 'a' })
  await settle()
  expect(t.made.length).toBeLessThanOrEqual(LIMITS.callBurst)
  expect(t.posted.filter(message => message.failure?.code === 'RATE_LIMITED')).toHaveLength(1000 - t.made.length)
})

it('sends and opens only on a gesture, and only a few for one', async () => {
  const open = vi.spyOn(window, 'open').mockReturnValue(null)
  const idle = setUp({ gesture: false })
  idle.handle({ type: 'send', text: 'hi' })
  idle.handle({ type: 'open', url: 'https://example.org/' })
  const links = setUp()
  for (const url of ['javascript:void 0', `${location.origin}/api`, 'https://example.org/a']) links.handle({ type: 'open', url })
  const eager = setUp()
  for (let count = 0; count < 10; count++) eager.handle({ type: 'send', text: 'hi' })
  await settle()
  expect([idle.sent, idle.statuses()]).toEqual([[], ['denied', 'denied']])
  expect(open.mock.calls.map(([url]) => String(url))).toEqual(['https://example.org/a'])
  expect(eager.sent).toHaveLength(3)
})

it('keeps a command in the activity through a burst of reads', () => {
  const activity = createActivity()
  activity.begin('bash', 'ls')
  for (let count = 0; count < 500; count++) activity.begin('readFile', `f${count}`)
  expect([activity.get().length, activity.get()[0].detail, activity.get().at(-1).detail]).toEqual([200, 'ls', 'f499'])
})

it('shows every part of a command', () => {
  expect(spelledOut('git log\n\t名字')).toBe('git log\n\t名字')
  expect(spelledOut('ls \u202egol\r')).toBe('ls \\u{202e}gol\\u{d}')
  expect(spelledOut(`ls${'\n'.repeat(30)}pwd`)).toBe('ls [30 × ␣]\npwd')
})
