// @vitest-environment happy-dom
// What the page does with a frame's requests, whatever the frame claims.
import { expect, it, vi } from 'vitest'
import { offerOf } from '../../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../../src/capabilities/index.ts'
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.ts'
import { watchOffers } from '../../../src/engine/cards/offers.ts'
import { createActivity } from '../../../src/engine/cards/activity.ts'
import { createAuthority } from '../../../src/engine/cards/authority.ts'
import { createRemembered } from '../../../src/engine/cards/remembered.ts'
import { createRequests } from '../../../src/engine/cards/requests.ts'
import { spelledOut } from '../../../src/client/chrome/Approval.tsx'
import { denied } from '../../../src/contract/errors.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { createStore } from '../../../src/utils/store.ts'

function setUp({ gate = 'open', gesture = true, holdsRevisits = false, authority = createAuthority() } = {}) {
  const [made, posted, sent] = [[], [], []]
  const stop = new AbortController()
  const settings = createStore(DEFAULT_SETTINGS)
  const offered = () => BUILT_IN_CAPABILITIES.map(capability => offerOf(capability, settings.get()))
  async function call({ name }, { chat, approved, input }, { signal, onPiece }) {
    if (name === 'capabilities.watch') {
      onPiece(offered())
      return new Promise(() => settings.subscribe(() => onPiece(offered())))
    }
    if (name === '$dsh/exec.bash' && settings.get().exec === 'off') throw denied('DISABLED', 'Off.')
    if (name === '$dsh/exec.bash' && settings.get().exec === 'ask' && !approved) throw denied('APPROVAL_REQUIRED', 'Ask.')
    made.push({ name, chat, input })
    if (input.prompt) await new Promise((_, reject) => signal.addEventListener('abort', reject))
    return 'ok'
  }
  const context = {
    chat: 'own',
    call,
    offers: watchOffers(call, stop.signal),
    sendMessage: async (chat, text) => void sent.push([chat, text]),
    authority,
    holdsRevisits,
    language: createStore('en'),
    activity: createActivity(),
    remembered: createRemembered(async () => [] as never, { chat: 'own', id: 'card' }),
    gate: createStore(gate),
    sandbox: { post: message => posted.push(message), hasGesture: async () => gesture },
    signal: stop.signal,
  }
  const { handle, inFlight, excuses } = createRequests(context)
  let id = 0
  return {
    ...context,
    made,
    posted,
    sent,
    stop,
    handle,
    inFlight,
    excuses,
    settings,
    ask(name, input, claimed = 'none') {
      const { module } = offered().find(offer => Object.hasOwn(offer.calls, name)) ?? { module: '$dsh/fs' }
      handle({ type: 'call', id: ++id, module, name, input, gesture: claimed, background: false })
    },
    asked: () => context.authority.questions.get().map(({ kind, text }) => `${kind} ${text}`),
    answer: yes => context.authority.answer(context.authority.questions.get()[0].scope, yes),
    statuses: () => context.activity.get().map(entry => entry.status),
  }
}
const settle = () => new Promise(resolve => setImmediate(resolve))

it('acts for the card’s own chat, and takes no approval from the frame', async () => {
  const t = setUp()
  t.ask('readFile', { path: 'a', chat: 'other' })
  t.ask('bash', { command: 'ls', approved: true })
  await settle()
  expect(t.made).toEqual([{ name: '$dsh/fs.readFile', chat: 'own', input: { path: 'a', chat: 'other' } }])
  expect(t.asked()).toEqual(['allow ls\napproved: true'])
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
  await settle()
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
    if (asked) t.answer(answer)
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

it('names a call that does not exist, and a rate that is too high', async () => {
  const t = setUp()
  t.ask('toString', {})
  await settle()
  expect(t.posted[0].failure).toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('$dsh/fs.toString'),
  })
  for (let count = 0; count < 1000; count++) t.ask('readFile', { path: 'a' })
  await settle()
  expect(t.made.length).toBeLessThanOrEqual(LIMITS.callBurst)
  expect(t.posted.filter(message => message.failure?.code === 'RATE_LIMITED')).toHaveLength(1000 - t.made.length)
})

it('opens a link only on a gesture', async () => {
  const open = vi.spyOn(window, 'open').mockReturnValue(null)
  const idle = setUp({ gesture: false })
  idle.handle({ type: 'open', url: 'https://example.org/' })
  const links = setUp()
  for (const url of ['javascript:void 0', `${location.origin}/api`, 'https://example.org/a']) links.handle({ type: 'open', url })
  await settle()
  expect(idle.statuses()).toEqual(['denied'])
  expect(open.mock.calls.map(([url]) => String(url))).toEqual(['https://example.org/a'])
})

it('says why a link does not open, and refuses every port of the name of the host', async () => {
  const open = vi.spyOn(window, 'open').mockReturnValue(null).mockClear()
  const cases = [
    [{ url: `http://${location.hostname}:1/` }, /login/],
    [{ url: `https://${location.hostname.toUpperCase()}.:8443/a` }, /login/],
    [{ url: '/about' }, /^Not opened: \/about .*Only web/],
    [{ url: 'file:///notes.txt' }, /Only web/],
    [{ url: 'https://example.org/', inPlace: true }, /another page/],
    [{ url: 'mailto:desk@example.org?subject=Hi' }, /the address is mailto:desk@example.org$/],
    [{ url: 'tel:+15550100' }, /the address is tel:/],
  ]
  for (const [message, notice] of cases) {
    const t = setUp()
    t.handle({ type: 'open', ...message })
    await settle()
    expect(t.activity.notice.get()).toMatch(notice)
  }
  expect(open.mock.calls.map(([url]) => String(url))).toEqual(['mailto:desk@example.org?subject=Hi', 'tel:+15550100'])
})

it('a changed setting reaches a call that waits for Allow', async () => {
  for (const [exec, status] of [
    ['allow', 'done'],
    ['off', 'denied'],
  ]) {
    const t = setUp()
    t.ask('bash', { command: 'ls' })
    await settle()
    t.settings.set({ ...DEFAULT_SETTINGS, ai: false })
    await settle()
    expect(t.asked()).toEqual(['allow ls'])
    t.settings.set({ ...DEFAULT_SETTINGS, exec })
    await settle()
    expect([t.asked(), t.statuses()]).toEqual([[], [status]])
  }
})

it('offers a message that has no fresh gesture, whatever the frame claims', async () => {
  const t = setUp({ gesture: false })
  for (const text of ['one', 'one', 'two']) t.ask('sendMessage', { text }, 'none')
  t.ask('sendMessage', { text: 'three' }, 'single')
  await settle()
  expect([t.sent, t.asked()]).toEqual([[], ['send one', 'send two', 'send three']])
  for (const yes of [true, false]) t.answer(yes)
  await settle()
  expect([t.sent, t.statuses()]).toEqual([[['own', 'one']], ['done', 'denied', 'denied', 'waiting']])
})

it('offers no message from a source that is still being written', async () => {
  const t = setUp({ gate: 'held' })
  t.ask('sendMessage', { text: 'half a' })
  await settle()
  expect(t.asked()).toEqual([])
})

it('sends one message for a double click, and only a few for one click', async () => {
  const double = setUp()
  double.ask('sendMessage', { text: 'pick 1' }, 'single')
  double.ask('sendMessage', { text: 'pick 1' }, 'single')
  double.ask('sendMessage', { text: 'pick 2' }, 'repeat')
  const eager = setUp()
  for (let count = 0; count < 20; count++) eager.ask('sendMessage', { text: `hi ${count}` }, 'single')
  await settle()
  expect(double.sent).toEqual([['own', 'pick 1']])
  expect([eager.sent.length, eager.asked().length]).toEqual([3, 5])
})

it('a revisited card reads, and holds all else until the reader acts', async () => {
  const ways = {
    Continue: t => t.answer(true),
    'a control': t => t.handle({ type: 'acted' }),
    'an edit': t => t.authority.passes.grant(),
  }
  for (const [way, act] of Object.entries(ways)) {
    const t = setUp({ holdsRevisits: true })
    t.ask('readFile', { path: 'a' })
    t.ask('writeFile', { path: 'plan.md', text: '' })
    t.ask('search', { query: 'tides' })
    await settle()
    expect([t.asked(), t.inFlight()], way).toEqual([['resume Write plan.md', 'resume Search tides'], 0])
    act(t)
    await settle()
    t.ask('search', { query: 'later' })
    await settle()
    expect(t.statuses(), way).toEqual(['done', 'done', 'done', 'done'])
  }
})

it('a call from a click runs after the held ones, and a claimed click releases nothing', async () => {
  for (const gesture of [true, false]) {
    const t = setUp({ holdsRevisits: true, gesture })
    t.ask('writeFile', { path: 'a', text: 'mount' })
    t.ask('writeFile', { path: 'a', text: 'click' }, 'single')
    t.handle({ type: 'acted' })
    await settle()
    expect(t.made.map(({ input }) => input.text)).toEqual(gesture ? ['mount', 'click'] : [])
  }
})

it('Skip refuses what was held, and goes on holding', async () => {
  const t = setUp({ holdsRevisits: true })
  t.ask('writeFile', { path: 'a', text: '' })
  await settle()
  t.answer(false)
  t.ask('writeFile', { path: 'b', text: '' })
  await settle()
  expect([t.made, t.statuses()]).toEqual([[], ['denied', 'paused']])
})

it('a pass serves the first frame that runs the whole source, once in a browser', async () => {
  const writes = async (authority, gate) => {
    const t = setUp({ holdsRevisits: true, authority, gate: 'held' })
    t.ask('writeFile', { path: 'a', text: '' })
    t.gate.set(gate)
    await settle()
    t.stop.abort()
    return t.made.length
  }
  const [card, reloaded] = [createAuthority(), createAuthority()]
  card.passes.grant('chat/1')
  reloaded.passes.grant('chat/1', 'time/1')
  expect([await writes(card, 'held'), await writes(card, 'open'), await writes(card, 'open')]).toEqual([0, 1, 0])
  expect(await writes(reloaded, 'open')).toBe(0)
})

it('what follows from a refusal is no fault, and a later mistake is', async () => {
  const t = setUp()
  const mistake = { kind: 'rejection', message: 'x is not a function' }
  expect([t.excuses(mistake), t.excuses({ kind: 'blank', message: '' })]).toEqual([false, false])
  t.ask('bash', { command: 'ls' })
  await settle()
  t.answer(false)
  await settle()
  const { code, message } = t.posted[0].failure
  expect([code, t.excuses(mistake), t.authority.refusal.get()]).toEqual(['EXEC_DENIED', true, message])
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 5000)
  const faults = [mistake, { kind: 'handler', message: `Could not save: ${message}` }, { kind: 'blank', message: '' }]
  expect(faults.map(t.excuses)).toEqual([false, true, true])
  later.mockRestore()
})

it('keeps a command in the activity through a burst of reads', () => {
  const activity = createActivity()
  activity.begin({ kind: 'bash', effect: 'write' }, 'ls')
  for (let count = 0; count < 500; count++) activity.begin({ kind: 'readFile', effect: 'read' }, `f${count}`)
  expect([activity.get().length, activity.get()[0].detail, activity.get().at(-1).detail]).toEqual([200, 'ls', 'f499'])
})

it('shows every part of a command', () => {
  expect(spelledOut('git log\n\t名字')).toBe('git log\n\t名字')
  expect(spelledOut('ls \u202egol\r')).toBe('ls \\u{202e}gol\\u{d}')
  expect(spelledOut(`ls${'\n'.repeat(30)}pwd`)).toBe('ls [30 × ␣]\npwd')
})
