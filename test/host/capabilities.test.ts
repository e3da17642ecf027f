// The node half's capabilities and transport, in the real host.
import { existsSync } from 'node:fs'
import { request } from 'node:http'
import { expect } from 'vitest'
import type { Call } from '../../src/contract/call.ts'
import { BUILT_IN_CAPABILITIES } from '../../src/capabilities/index.ts'
import { Bash, ReadFile, Search, StreamText, WriteFile } from '../support/cardCalls.ts'
import { WatchStatus } from '../../src/contract/calls/settings.ts'
import { CASES, PROMPT, refusal, soon, type World } from '../support/capabilitySuite.ts'
import { beginChat, directCall, pageRequest } from '../support/directCall.ts'
import { hostName, pause, type Stage, test } from '../support/host.ts'

const MODE_NAMES = { 'read-only': 'Read Only', 'workspace-write': 'Workspace Write', 'danger-full-access': 'Full access' }

async function setMode(stage: Stage, mode: keyof typeof MODE_NAMES) {
  await stage.ui.send(`/permission ${mode}`)
  await stage.button(`Access mode, current: ${MODE_NAMES[mode]}`).waitFor()
}

const modelOf = (made: { body: object }) => (made.body as { model: string }).model

async function realWorld(stage: Stage): Promise<World> {
  const chat = await beginChat(stage)
  return {
    call: directCall(stage),
    chat,
    workspace: stage.host.workspace,
    chatModel: modelOf(stage.turns[0]!),
    setMode: mode => setMode(stage, mode),
    scriptModel(end) {
      const text = end === 'hang' ? `one two${pause('hang')}` : 'one two'
      const turn = end === 'unauthorised' ? { status: 401 } : { text, chunk: 4, finish: end === 'length' ? end : undefined }
      stage.model.onSide(({ user }) => (user.includes(PROMPT) ? turn : undefined))
    },
    modelRequests: () =>
      stage.model.requests
        .filter(({ user }) => user.includes(PROMPT))
        .map(made => ({ system: made.system, model: modelOf(made), open: !made.done })),
    scriptSearch: stage.model.onSearch,
  }
}

for (const [name, run] of Object.entries(CASES)) test(name, async ({ stage }) => run(await realWorld(stage)))

const watchStatus = (call: Call) =>
  new Promise<{ states: string[]; ended: Promise<string> }>(resolve => {
    const ended = refusal(
      call(WatchStatus, {}, { onPiece: ({ offers }) => resolve({ states: offers.map(offer => offer.state), ended }) }),
    )
  })

test('the host offers every capability, and only to its own page', async ({ stage }) => {
  expect((await watchStatus(directCall(stage))).states).toEqual(BUILT_IN_CAPABILITIES.map(() => 'on'))

  const { url, headers, body } = await pageRequest(stage, { kind: 'poll', link: 'none' })
  const statusWith = (extra: Record<string, string>) =>
    new Promise((resolve, reject) => {
      request(url, { method: 'POST', headers: { ...headers, ...extra } }, response => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(body)
    })
  expect(await statusWith({})).toBe(200)
  for (const foreign of [{ origin: 'null' }, { origin: 'http://other.test' }, { host: 'other.test' }])
    expect(await statusWith(foreign as never), JSON.stringify(foreign)).toBe(403)
  if (hostName === 'current') expect(await statusWith({ cookie: '' })).toBe(401)
})

test('after a restart, open calls are disconnected, and a chat that no page shows keeps its policy', async ({ ownStage }) => {
  const stage = await ownStage()
  const world = await realWorld(stage)
  const { call, chat } = world
  await call(WriteFile, { chat, path: 'kept.txt', text: 'kept' })
  await call(Search, { chat, query: 'before the restart' })
  await setMode(stage, 'read-only')
  const { ended } = await watchStatus(call)
  await stage.page.goto('about:blank')
  await stage.restartHost()

  expect(await ended).toBe('DISCONNECTED')
  await soon(async () => expect(await call(ReadFile, { chat, path: 'kept.txt' })).toBe('kept'))
  expect(await refusal(call(WriteFile, { chat, path: 'late.txt', text: '' }))).toBe('FS_SANDBOX_DENIED denied')
  expect((await call(Bash, { chat, command: 'cat kept.txt; touch late.txt', approved: true })).stdout).toBe('kept')
  expect(existsSync(stage.file('late.txt'))).toBe(false)
  world.scriptModel('stop')
  await call(StreamText, { chat, prompt: PROMPT })
  expect(world.modelRequests()).toMatchObject([{ model: world.chatModel }])
})
