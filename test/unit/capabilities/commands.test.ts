// Long commands: their output on its way to a card, and the commands that the reader has allowed for good.
import { cpSync } from 'node:fs'
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import { createBacklog } from '../../../src/capabilities/exec/frame/backlog.ts'
import { ListRemembered, SetRemembered } from '../../../src/contract/calls/remembered.ts'
import { LIMITS } from '../../../src/contract/limits.ts'
import { outputReader } from '../../../src/layers/cordis/host/commandOutput.ts'
import { features } from '../../../src/node/capabilities/features.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { fakeNode } from '../../support/fakeNode.ts'

it('a character that two reads share arrives whole', () => {
  const all = Buffer.from('a测试😀b')
  let written = 0
  const stdout = { readFrom: from => ({ text: all.subarray(from, written).toString(), nextOffset: written, lossy: false }) }
  const stderr = { readFrom: () => ({ text: '', nextOffset: 0, lossy: false }) }
  const read = outputReader({ observed: { stdout, stderr }, readOutput: () => expect.unreachable() })
  const texts: string[] = []
  while (written < all.length) texts.push(...read(++written === all.length).map(({ text }) => text))
  expect(texts).toEqual(['a', '测', '试', '😀', 'b'])
})

it("the oldest host's one text is split into its streams", () => {
  const read = (delta: string) => outputReader({ readOutput: () => ({ delta, lossy: false }) })(false)
  expect(read('a [stderr]\n[stderr]\nb')).toMatchObject([
    { stream: 'stdout', text: 'a [stderr]\n' },
    { stream: 'stderr', text: 'b' },
  ])
  expect([read('[stderr]\nb'), read('')]).toMatchObject([[{ stream: 'stderr', text: 'b' }], []])
})

it('a card that falls behind gets the newest output, after one line that says so', () => {
  const backlog = createBacklog()
  for (const letter of 'abcde')
    backlog.add({ stream: 'stdout', text: letter.repeat(LIMITS.commandBacklogCharacters / 2), afterGap: false })
  expect(Array.from({ length: 4 }, () => backlog.take()?.text.slice(0, 6))).toEqual(['\n[Some', 'dddddd', 'eeeeee', undefined])
})

it.scopedLive("format 1 opens; a canvas's commands are its workspace's, and a card's are its own", () =>
  Effect.flatMap(fakeNode([Stores.feature, ...features]), ({ call, chats, home }) =>
    Effect.promise(async () => {
      cpSync(new URL('../../fixtures/stores/allowed-1', import.meta.url), home, { recursive: true })
      for (const [chat, workspaceRoot] of Object.entries({ a: '/workspace', b: '/workspace', c: '/other' }))
        chats.set(chat, { workspaceRoot, mode: 'read-only' })
      const list = (chat: string, id: string, canvas?: string) => call(ListRemembered, { card: { chat, id, canvas } })
      const tests = { module: '$dsh/exec', subject: 'npm test' }
      expect(await Promise.all(['a', 'b', 'c'].map(chat => list(chat, chat, 'tests')))).toEqual([[tests], [tests], []])

      const set = (isAllowed: boolean) => call(SetRemembered, { card: { chat: 'a', id: '1' }, call: tests, isAllowed })
      await Promise.all([set(true), set(true)])
      expect([await list('a', '1'), await list('a', '2'), await list('b', '1')]).toEqual([[tests], [], []])
      expect([await set(false), await list('a', '1')]).toEqual([[], []])
    }),
  ),
)
