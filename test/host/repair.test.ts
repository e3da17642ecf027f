import { expect } from 'vitest'
import { workspacePath } from '../../src/contract/canvas.ts'
import { fence, hostName, pause, reply, type Stage, test, tiny, told, tool } from '../support/host.ts'

const COMPUTED_TAG = 'const icons = { a: () => null }\nexport default function Card() {\n  return <icons["a"] />\n}'
const throwing = (word: string) => `export default function Card() {\n  throw new Error("${word}-" + 6 * 7)\n}`
const notices = (stage: Stage) => stage.turns.at(-1)!.user.filter(text => text.includes('Automatic message'))
const replacedLine = (stage: Stage) => stage.page.getByRole('button', { name: /A new version is below/ })

test('a card that cannot compile is replaced, and stays one line after a restart', async ({ ownStage }) => {
  const stage = await ownStage()
  await stage.begin(reply(COMPUTED_TAG), `${pause('repair')}${reply(tiny('fixed'))}`)
  await stage.model.reached('repair')
  await stage.see('const Tag = icons["a"]')
  await stage.see('The model is repairing this')
  stage.model.release('repair')
  await stage.see('fixed-42')
  await replacedLine(stage).waitFor()
  await stage.noAlert()
  expect(notices(stage)).toEqual([expect.stringMatching(/card\.tsx:3:11: error computed-tag/)])
  await stage.absent('Automatic message')

  await stage.finish()
  await stage.restart()
  await replacedLine(stage).press('Enter')
  await stage.see('is not a tag')
  await stage.play('Still here.')
  expect(stage.turns).toHaveLength(3)
})

test('a throw is reported once by two tabs and a reload, and Fix asks again', async ({ stage }) => {
  await stage.begin(`${pause('open')}${reply(throwing('boom'))}`, 'Sorry.')
  await stage.model.reached('open')
  const second = await stage.page.context().newPage()
  await second.goto(stage.page.url(), { waitUntil: 'commit' })
  stage.model.release('open')
  await second.getByRole('button', { name: 'Fix', exact: true }).waitFor({ timeout: 120_000 })
  await second.close()
  await stage.ui.reload()
  await stage.button('Fix').waitFor()
  expect(notices(stage)).toEqual([expect.stringMatching(/card\.tsx:2:\d+: The card threw while rendering: .*boom-42/)])

  stage.model.script(reply(tiny('asked')))
  await stage.button('Fix').click()
  await stage.see('asked-42')
  await replacedLine(stage).waitFor()
  expect(stage.turns).toHaveLength(3)
})

test('a rejection and a blank card spend the rounds', async ({ stage }) => {
  const clicked = (action: string) => reply(`export default () => <button onClick={() => { ${action} }}>{"go-" + 1}</button>`)
  await stage.play(clicked('Promise.reject(new Error("late-" + 6 * 7))'))
  stage.model.script(reply('export default () => <div className="p-4">{[].map(String)}</div>'), reply(throwing('third')))
  await stage.click('go-1')
  await stage.button('Fix').waitFor()
  expect(await stage.alert()).toContain('third-42')
  expect(notices(stage)).toEqual([expect.stringContaining('late-42'), expect.stringContaining('The card is blank')])
})

test('Stop leaves a broken card to the reader', async ({ stage }) => {
  await stage.begin(`${fence(throwing('stopped'))}\n\nAnd${pause('stop')} more.`)
  await stage.see('The model will be asked')
  await stage.ui.stopGenerating()
  await stage.button('Fix').waitFor()
  await stage.play('Next.')
  expect(notices(stage)).toEqual([])
})

test('a card that the token limit cuts off reports nothing', async ({ stage }) => {
  await stage.play({ text: '````ui4a/tsx\nexport default () => <div><p>{"cut-" + 6 * 7}</p>', finish: 'length' })
  await stage.see('cut-42')
  await stage.play('Next.')
  expect(notices(stage)).toEqual([])
})

test("a canvas is checked in its write's result, and its throw is reported from the panel", async ({ stage }) => {
  const write = (content: string) => tool('write', { file_path: workspacePath('mend.ui4a.tsx'), content })
  await stage.play(write('export default () => <p>{neverDeclared}</p>\n'), write(throwing('panel')), 'Ready.', 'Sorry.')
  expect(stage.turns[1]!.toolResults.at(-1)).toMatch(/mend\.ui4a\.tsx:1:26: error unbound-name/)
  expect(notices(stage)).toEqual([expect.stringMatching(/Canvas \.dsh\/ui4a\/canvases\/mend\.ui4a\.tsx[^]*panel-42/)])
  await stage.button('Fix').waitFor()
})

test('with no browser and in code mode, the model hears of a canvas and of a card', async ({ ownHost }) => {
  const { host, model } = await ownHost({
    profiles: ['headless'],
    env: { DSH_TOOLS_MODE: hostName === 'oldest' ? 'code' : 'ptc' },
  })
  const args = { file_path: workspacePath('coded.ui4a.tsx'), content: 'export default () => <p>{neverDeclared}</p>' }
  model.script(
    tool('run_code', { description: 'Write a canvas', code: `await tools.write(${JSON.stringify(args)})` }),
    reply(COMPUTED_TAG),
    'Mended.',
  )
  const { code, stdout, stderr } = await host.headless('show me')
  expect(code, stderr).toBe(0)
  expect(told(model.turns[1]!).split('neverDeclared is not defined')).toHaveLength(2)
  expect(model.turns[2]!.user.join()).toContain('computed-tag')
  expect(stdout).toContain('Mended.')
})
