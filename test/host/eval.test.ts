import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { modelEnv } from '../../scripts/dsh/host.ts'
import type { ModelRequest } from '../../scripts/dsh/model.ts'
import { startReplayModel } from '../../scripts/replay/model.ts'
import { runCommand } from '../support/command.ts'
import { fence, test, tool } from '../support/host.ts'

test('eval scores the replay model, with pictures from the card page', async ({ ownHost }) => {
  const { host } = await ownHost({ profiles: ['headless'] })
  const replay = await startReplayModel({ pace: { chunk: 4000, every: 1 } })
  onTestFinished(replay.stop)
  const cases = [
    { id: 'cron', shape: 'expression', expect: 'card', ask: '解释一下这个 cron' },
    { id: 'board', shape: 'keep', expect: 'card', ask: '--a task board', files: { 'a/b.txt': 'b' }, commits: ['Begin'] },
  ]
  writeFileSync(join(host.workspace, 'cases.json'), `\uFEFF${JSON.stringify(cases)}\r\n`)

  const { code, stdout, stderr } = await runCommand(host, ['eval', 'run', 'out', '--cases', 'cases.json'], modelEnv(replay.url))
  expect(code, stdout + stderr).toBe(0)
  expect(stdout).toMatch(/Card, where one is wanted +2\/2/)
  expect(stdout).toMatch(/Checker errors.* 0\/2/)
  expect(stdout).toMatch(/Failed in the browser.* 0\/2/)
  expect(stdout).not.toContain('did not tell the model')
  const pictures = readFileSync(join(host.workspace, 'out/index.html'), 'utf8').match(/pictures\/[^"]+/g) ?? []
  expect(pictures.filter(path => existsSync(join(host.workspace, 'out', path)))).toHaveLength(4)
  expect(existsSync(join(host.home, 'sessions'))).toBe(false)
})

test('eval plays earlier turns, leaves out a trial with no answer, resumes, and stays frozen', async ({ ownHost }) => {
  const { host, model } = await ownHost({ profiles: ['headless'] })
  const run = (...args: string[]) => runCommand(host, ['eval', 'run', 'out', '--jobs', '1', '--no-pictures', '--json', ...args])
  const asked = (request: ModelRequest) => request.said.map(({ role, text }) => `${role}: ${text}`)

  model.script(tool('skill', { name: 'generative-ui' }), fence('export default () => <p>{missing}</p>'), { status: 401 })
  const first = await run('--only', 'trip-costs,capital')
  expect(first.code, first.stdout + first.stderr).toBe(1)
  expect(asked(model.turns[0]!)).toEqual(
    expect.arrayContaining(['user: dinner was 56', 'assistant: Train 89, hotel 240. Total: 329.', 'user: and 42 for the museum']),
  )
  // The broken card's repair is not asked of the model.
  expect(model.requests).toHaveLength(3)
  const one = { total: 1, trials: 1 }
  expect(JSON.parse(first.stdout)).toMatchObject({
    measures: { cardRate: one, skillLoads: one, errors: one, unwantedCards: { trials: 0 }, inputTokens: { total: 200 } },
    notes: expect.arrayContaining([expect.stringMatching(/^Left out capital.1, since it never reached the model/)]),
  })

  model.script('Canberra.')
  const second = await run()
  expect(second.code).toBe(0)
  expect(model.requests).toHaveLength(4)
  expect(JSON.parse(second.stdout).measures).toMatchObject({ cardRate: one, unwantedCards: { total: 0, trials: 1 } })

  host.patch([{ id: 'live-ui', config: { ai: false } }], 'headless')
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('changed since the run') })
})
