import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { modelEnv } from '../../scripts/dsh/host.ts'
import type { ModelRequest } from '../../scripts/dsh/model.ts'
import { startReplayModel } from '../../scripts/replay/model.ts'
import { runCommand } from '../support/command.ts'
import { fence, test, tiny, told, tool } from '../support/host.ts'
import { block, patchFence } from '../support/patches.ts'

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
  const pictures = readFileSync(join(host.workspace, 'out/index.html'), 'utf8').match(/(?<=src=")pictures\/[^"]+/g) ?? []
  expect(pictures.filter(path => existsSync(join(host.workspace, 'out', path)))).toHaveLength(12)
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

test('eval plays follow-ups on a card and on a canvas, and never asks for a repair between them', async ({ ownHost }) => {
  const { host, model } = await ownHost({ profiles: ['headless'] })
  const cases = [
    { id: 'card', shape: 's', expect: 'card', ask: 'a card', followUps: ['mend it', 'again'] },
    { id: 'canvas', shape: 's', expect: 'card', ask: 'a canvas', followUps: ['rename it'] },
  ]
  writeFileSync(join(host.workspace, 'cases.json'), JSON.stringify(cases))
  const file_path = '.dsh/ui4a/canvases/board.ui4a.tsx'
  model.script(
    fence('export default () => <p>{missing}</p>'),
    patchFence(block('missing', '42')),
    patchFence(block('absent', '')),
  )
  model.script(tool('write', { file_path, content: tiny('old') }), 'Written.')
  model.script(tool('edit', { file_path, old_string: 'absent', new_string: 'new' }))
  model.script(tool('edit', { file_path, old_string: 'old', new_string: 'new' }), 'Edited.')

  const args = ['eval', 'run', 'out', '--cases', 'cases.json', '--jobs', '1', '--no-pictures']
  const { code, stdout, stderr } = await runCommand(host, args)
  expect(code, stdout + stderr).toBe(0)
  expect(model.requests).toHaveLength(8)
  expect(model.turns[1]!.user).toContain('mend it')
  expect(told(model.turns[2]!)).not.toContain('missing is not defined')
  const trial = (name: string) => JSON.parse(readFileSync(join(host.workspace, `out/trials/${name}.1.json`), 'utf8'))
  const mended = { files: { 'card.tsx': expect.stringContaining('<p>{42}</p>') } }
  expect(trial('card')).toMatchObject({
    cards: [{ findings: [{ rule: 'unbound-name' }] }],
    tokens: { output: 20 },
    followUps: [
      { patches: { sent: 1, applied: 1 }, cards: [{ source: mended, findings: [] }], tokens: { output: 20 } },
      { patches: { sent: 1, applied: 0 }, cards: [{ source: mended, findings: [{ rule: 'failed-patch' }] }] },
    ],
  })
  const canvas = (label: string) => [{ source: { files: { 'board.ui4a.tsx': tiny(label) } } }]
  expect(trial('canvas')).toMatchObject({
    cards: canvas('old'),
    followUps: [{ patches: { sent: 2, applied: 1 }, cards: canvas('new'), tokens: { output: 60 } }],
  })
  expect(stdout).toMatch(/Follow-up answered with a patch +3\/3/)
  expect(stdout).toMatch(/Every patch applied.* 1\/3/)
})

test('eval judge shows each vision model six pictures and the patched source, and asks once', async ({ ownHost }) => {
  const models = [{ id: 'blind' }, ...['kind', 'strict'].map(id => ({ id, inputModalities: ['text', 'image'] }))]
  const patch = [
    { id: 'llm-deepseek', config: { models } },
    { id: 'agent-default-model', config: { provider: 'deepseek-official', model: 'blind' } },
  ]
  const { host, model } = await ownHost({ profiles: ['headless'], patch })
  const run = (...args: string[]) => runCommand(host, ['eval', ...args])
  const cases = [{ id: 'a', shape: 's', expect: 'card', ask: 'a card', followUps: ['rename it'] }]
  writeFileSync(join(host.workspace, 'cases.json'), JSON.stringify(cases))
  model.script(fence(tiny('old')), patchFence(block('"old-"', '"new-"')))
  expect(await run('run', 'out', '--cases', 'cases.json')).toMatchObject({ code: 0 })
  model.requests.length = 0

  expect(await run('judge', 'out')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('deepseek-official/blind cannot judge: dsh lists no image input'),
  })
  expect(model.requests).toEqual([])

  model.onSide(request => {
    const score = (request.body.model === 'kind' ? 8 : 4) + Number(told(request).includes('"new-"'))
    return `\`\`\`json\n${JSON.stringify({ reasons: [`Seen by ${request.body.model}.`], score })}\n\`\`\``
  })
  const judge = () => run('judge', 'out', '--judges', 'kind,deepseek-official/strict')
  const first = await judge()
  expect(first.code, first.stdout + first.stderr).toBe(0)
  expect(first.stdout).toMatch(/deepseek-official\/kind +8.00 \(1 trial\) +9.00/)
  expect(first.stdout).toMatch(/deepseek-official\/strict +4.00 \(1 trial\) +5.00/)
  expect(model.requests).toHaveLength(4)
  for (const request of model.requests) {
    expect(JSON.stringify(request.body.messages).match(/"type":"image(_url)?"/g)).toHaveLength(6)
    expect(told(request)).toMatch(/a card[^]*export default function Card[^]*720 px, light[^]*440 px[^]*320 px, dark/)
  }
  expect(readFileSync(join(host.workspace, 'out/index.html'), 'utf8')).toContain('Seen by strict.')
  expect(['sessions', 'attachments'].filter(name => existsSync(join(host.home, name)))).toEqual([])

  rmSync(join(host.workspace, 'out/pictures/a.1.2.440.dark.png'))
  const second = await judge()
  expect(second.code).toBe(1)
  expect(second.stdout).toContain('No score from deepseek-official/kind for a.1.2, since pictures/a.1.2.440.dark.png is missing')
  expect(model.requests).toHaveLength(4)
})
