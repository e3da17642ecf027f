import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { workspacePath } from '../../src/contract/canvas.ts'
import { hostName, reply, type Stage, test, told, tool } from '../support/host.ts'

const COUNTER = `import { usePersistedState } from '$dsh/state'
export default function Counter() {
  const [count, setCount] = usePersistedState('count', 0)
  const [name, setName] = useState('')
  return <div className="grid gap-2">
    <button onClick={() => setCount(count + 1)}>Add one</button>
    <p>{'count-' + count}</p>
    <input aria-label="Name" value={name} onChange={event => setName(event.target.value)} />
    <input aria-label="Secret" type="password" />
    <p>Total {[].length / 0}</p>
  </div>
}`

const lastResult = (stage: Stage) => stage.turns.at(-1)!.toolResults.at(-1)!
const hasImage = (stage: Stage) => /"type":"image/.test(JSON.stringify(stage.turns.at(-1)!.body.messages))
/** The default model of the current host takes images, and that of the oldest does not. */
const TAKES_IMAGES = hostName === 'current'

test("inspect_card reads the reader's card, and acts only on a copy", async ({ stage }) => {
  await stage.card(COUNTER)
  await stage.click('Add one')
  await (await stage.see({ selector: '[aria-label=Name]' })).fill('Ada')
  await (await stage.see({ selector: '[type=password]' })).fill('hunter2')
  expect(stage.turns).toHaveLength(1)

  await stage.play(tool('inspect_card', { id: 'Counter', picture: true }), 'Seen.')
  expect(stage.turns[1]!.user.join('\n')).toMatch(/Card id=Counter showed defects[^]*card\.tsx:10: BROKEN-VALUE <p> "Total NaN"/)
  expect(lastResult(stage)).toMatch(
    /as the reader has it[^]*count-1\n\[textbox "Name" = "Ada"\]\n\[password "Secret", not read\]/,
  )
  expect(hasImage(stage)).toBe(TAKES_IMAGES)

  await stage.play(tool('inspect_card', { id: 'Counter', width: 320, theme: 'dark', actions: [{ click: 'Add one' }] }), 'Tried.')
  expect(lastResult(stage)).toMatch(/scratch copy that started from the reader's values.*: 320×\d+ px, dark[^]*count-2/)
  expect(told(stage.turns.at(-1)!)).not.toContain('hunter2')
  await stage.see('count-1')
  await stage.ui.reload()
  await stage.see('count-1')
})

test('Point attaches an element by mouse or keyboard without using it, and Escape ends it', async ({ stage }) => {
  const { page } = stage
  const chip = (label: string) => page.getByRole('button', { name: `Remove ${label}` })
  const point = () => stage.act('Point')
  const hint = /Pick the part/
  await stage.card(COUNTER)
  await point()
  await stage.see(hint)
  await page.keyboard.press('Escape')
  await stage.gone(hint)

  await point()
  await stage.see(hint)
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
  await chip('count-0').waitFor()
  await stage.ui.reload()
  await chip('count-0').click()
  await chip('count-0').waitFor({ state: 'detached' })

  await stage.see('count-0')
  await point()
  await (await stage.see('Add one')).dblclick()
  await chip('Add one').waitFor()
  await stage.see('count-0')

  await stage.play('Done.')
  const said = stage.turns.at(-1)!.user.join('\n')
  expect(said).toMatch(/pointed at\. Card id=Counter[^]*<button> "Add one"\ncard\.tsx:6\n/)
  expect(said).not.toContain('count-0')
  expect(hasImage(stage)).toBe(TAKES_IMAGES)
  await chip('Add one').waitFor({ state: 'detached' })
  await stage.click(/^Add one$/)
  await stage.see('count-1')
})

test("a canvas's write names what its first render shows, and Save PNG saves it", async ({ stage }) => {
  const content =
    'const row = {}\nexport default () => <div className="p-4">\n<p>Total {row.a * 2}</p>\n<p className="-mt-5">Printed over</p></div>'
  await stage.play(tool('write', { file_path: workspacePath('seen.ui4a.tsx'), content }), 'Written.')
  expect(lastResult(stage)).toMatch(/seen\.ui4a\.tsx:3: BROKEN-VALUE[^]*seen\.ui4a\.tsx:4: OVERLAP/)

  const [download] = await Promise.all([
    stage.page.waitForEvent('download'),
    stage.act('Save PNG', stage.page.getByLabel('Canvas', { exact: true })),
  ])
  expect(download.suggestedFilename()).toBe('seen.png')
  const png = readFileSync(await download.path())
  expect(png.readUInt32BE(16)).toBe(await (await stage.see('Printed over')).evaluate(() => innerWidth))
})

test('with no page, inspect_card uses the local Chromium, and the host still ends by itself', async ({ ownHost }) => {
  const { host, model } = await ownHost({ profiles: ['headless'] })
  const look = { id: 'Counter', actions: [{ click: 'Add one' }] }
  // A busy machine can spend the tool's time limit on starting the browser.
  const untilSeen = ({ toolResults }) => {
    if (toolResults.at(-1).includes('count-1') || toolResults.length > 5) return 'Seen.'
    model.script(untilSeen)
    return tool('inspect_card', look)
  }
  model.script({ text: reply(COUNTER), tools: [{ name: 'inspect_card', args: look }] }, untilSeen)
  const { code, stderr } = await host.headless('show me')
  expect(code, stderr).toBe(0)
  expect(model.turns.at(-1)!.toolResults.at(-1)).toMatch(/in a browser on the host[^]*count-1/)
})
