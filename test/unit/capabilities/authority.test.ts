// Settings, limits and queues, which are checked when a call executes.
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { Bash, Search, StreamText } from '../../support/cardCalls.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { features as CAPABILITY_FEATURES } from '../../../src/node/capabilities/features.ts'
import { refusal, soon } from '../../support/capabilitySuite.ts'
import { fakeNode } from '../../support/fakeNode.ts'

const DONE = { stdout: '', stderr: '', exitCode: 0, signal: null, timedOut: false, truncated: { stdout: false, stderr: false } }

const setUp = Effect.gen(function* () {
  const node = yield* fakeNode(CAPABILITY_FEATURES, { settings: { exec: 'allow' } })
  const { call, chat } = node
  const latch = yield* Effect.makeLatch()
  node.shell.answer = () => Effect.as(latch.await, DONE)
  node.llm.answer = () => latch.await
  node.web.answer = () => Effect.as(latch.await, { sources: [], truncated: false })
  const bash = (command: string) => refusal(call(Bash, { chat, command, approved: false }))
  const ask = (prompt: string, signal?: AbortSignal) => refusal(call(StreamText, { chat, prompt }, { signal }))
  const search = (query: string) => refusal(call(Search, { chat, query }))
  return { ...node, letRun: () => latch.unsafeOpen(), bash, ask, search }
})

const test = (name: string, run: (stage: Effect.Effect.Success<typeof setUp>) => Promise<unknown>) =>
  it.scopedLive(name, () => Effect.flatMap(setUp, stage => Effect.promise(() => run(stage))))

const times = <A>(count: number, make: (text: string) => A) => Array.from({ length: count }, (_, index) => make(String(index)))

test('a call that waited its turn meets the settings as they are then', async ({
  bash,
  ask,
  search,
  settings,
  letRun,
  ...fakes
}) => {
  const calls = [times(5, bash), times(5, ask), times(5, search)]
  await soon(() => expect([fakes.shell.running, fakes.llm.running, fakes.web.running]).toEqual([4, 4, 4]))
  settings.change({ exec: 'off', ai: false, web: false })
  expect(await Promise.all([bash('now'), ask('now'), search('now')])).toEqual(Array(3).fill('DISABLED denied'))
  letRun()
  for (const kind of calls) expect(await Promise.all(kind)).toEqual([...Array(4).fill('resolved'), 'DISABLED denied'])
})

test('a command that waited its turn gets the policy as it is then', async ({ bash, shell, chats, chat, workspace, letRun }) => {
  const calls = times(5, bash)
  await soon(() => expect(shell.running).toBe(4))
  chats.set(chat, { workspaceRoot: workspace, mode: 'read-only' })
  letRun()
  await Promise.all(calls)
  expect(shell.asked.map(({ policy }) => policy.mode)).toEqual([...Array(4).fill('workspace-write'), 'read-only'])
  expect(shell.asked[0]?.timeoutMs).toBe(15_000)
})

test('a flood is queued in order, refused past the limit, and an aborted call gives up its place', async ({
  ask,
  llm,
  letRun,
}) => {
  const room = LIMITS.concurrentModelCalls + LIMITS.waitingCalls
  const stopping = new AbortController()
  const calls = times(room + 1, text => ask(text, text === '1' || text === '9' ? stopping.signal : undefined))
  expect(await calls[room]).toBe('BUSY')
  stopping.abort()
  await soon(() => expect([llm.asked.length, llm.running]).toEqual([5, 4]))
  letRun()
  await Promise.all(calls)
  expect(llm.asked.map(({ prompt }) => prompt)).toEqual(times(room, String).filter(text => text !== '9'))
})

test('input past a limit is refused, and the error names the limit', async ({ call, chat, shell, llm, web }) => {
  const over = (bytes: number) => '字'.repeat(Math.ceil((bytes + 1) / 3))
  const refused = (made: Promise<unknown>, limit: string) =>
    expect(made).rejects.toMatchObject({ code: 'TOO_LARGE', message: expect.stringContaining(limit) })
  await refused(call(Bash, { chat, command: over(LIMITS.commandBytes), approved: true }), '100 KB')
  await refused(call(StreamText, { chat, prompt: 'a', system: over(LIMITS.promptBytes) }), '1 MB')
  await refused(call(Search, { chat, query: over(LIMITS.queryBytes) }), '4 KB')
  expect([shell.asked, llm.asked, web.asked]).toEqual([[], [], []])
})
