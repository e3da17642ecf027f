// Each fixture is a home as that format version wrote it. Never write one again: every later release must still open it.
import { cpSync, readFileSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import { expect, it } from 'vitest'
import { ReadVersion } from '../../../src/contract/calls/canvas.ts'
import { WatchState, WriteState } from '../../../src/contract/calls/state.ts'
import { newHost, PATIENT, start } from '../state/running.ts'

it('opens state, unshared keys and versions of format 1', async () => {
  const host = await newHost()
  const chat = 'chat-1'
  cpSync(new URL('../../fixtures/stores/format-1', import.meta.url), host.home, { recursive: true })
  host.chats.set(chat, { workspaceRoot: '/workspace', mode: 'read-only' })
  const { call, watch } = await start(host)

  const inline = watch(WatchState, { store: { chat } })
  await expect
    .poll(() => inline.pieces, PATIENT)
    .toEqual([
      {
        revision: 1,
        changes: [
          ['size', '"XL"'],
          ['note', '背单词'],
        ],
      },
    ])

  await Effect.runPromise(host.turns.say(chat, 'hello'))
  expect(host.turns.heard(chat)[0]?.text).toContain('{"canvas":"timer","key":"minutes","value":25}\n{"key":"size","value":"XL"}')

  const { files, diff } = await call(ReadVersion, { chat, id: 'timer', number: 2 })
  expect(files['timer.ui4a.tsx']).toBe("export { default } from './timer/Face'\n")
  expect(diff[0]?.lines.slice(1)).toEqual(['-export default () => <p>one</p>', '+export default () => <p>two</p>'])
})

async function openFixture(name: string) {
  const host = await newHost()
  cpSync(new URL(`../../fixtures/stores/${name}`, import.meta.url), host.home, { recursive: true })
  const { call, watch } = await start(host)
  const store = { chat: host.chat }
  async function read() {
    const { pieces } = watch(WatchState, { store })
    await expect.poll(() => pieces.length, PATIENT).toBe(1)
    return pieces[0]!
  }
  const onDisk = () => JSON.parse(readFileSync(`${host.home}/state/eee0cf7ae4fdf046ba67c1520bf87dc7.json`, 'utf8'))
  return { call, store, read, onDisk }
}

it('changes state from format 1 to 2 with its first write, and not before', async () => {
  const { call, store, read, onDisk } = await openFixture('format-1')
  const { changes } = await read()
  expect(onDisk().version).toBe(1)
  await call(WriteState, { store, changes: [['more', '1']], cause: 'card' })
  expect([onDisk().version, await read()]).toEqual([2, { revision: 2, changes: [...changes, ['more', '1']] }])
})

it('opens state of format 2', async () => {
  const { changes, writers, setAside } = await (await openFixture('format-2')).read()
  expect([Object.fromEntries(changes), writers?.[0], setAside]).toEqual([
    { size: '"XL"', long: '背单词 '.repeat(1100) },
    ['size', ['1/1/card/0']],
    undefined,
  ])
})
