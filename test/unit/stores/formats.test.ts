// The fixture is a home as format version 1 wrote it. Never write it again: every later release must still open it.
import { cpSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import { expect, it } from 'vitest'
import { ReadVersion } from '../../../src/contract/calls/canvas.ts'
import { WatchState } from '../../../src/contract/calls/state.ts'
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
