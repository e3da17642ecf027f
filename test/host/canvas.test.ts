import { readFileSync, rmSync } from 'node:fs'
import { expect } from 'vitest'
import { entryOf, workspacePath } from '../../src/contract/canvas.ts'
import { hostName, pause, type Stage, test, testWith, tiny, told, tool } from '../support/host.ts'

const pathOf = (id: string) => workspacePath(entryOf(id))
const write = (id: string, content: string) => tool('write', { file_path: pathOf(id), content })
const edit = (id: string, old_string: string, new_string: string) =>
  tool('edit', { file_path: pathOf(id), old_string, new_string })
const onDisk = (stage: Stage, id: string) => readFileSync(stage.file(pathOf(id)), 'utf8')
const panelOf = (stage: Stage) => stage.page.getByRole('region', { name: 'Canvas', exact: true })
const PATIENT = { timeout: 40_000 }

/** `mounts` would pass 1 if its effect ran again, and go back to 0 in a new frame. */
const counter = (label: string, rest = '') => `import { useEffect, useState } from "react"
export default function App() {
  return <div><p>{"${label}-" + 6 * 7}</p>${rest}<Counter /></div>
}
function Counter() {
  const [n, setN] = useState(0)
  useEffect(() => { window.mounts = (window.mounts ?? 0) + 1 }, [])
  return <button onClick={() => setN(n + 1)}>{"count-" + n}</button>
}
`

test('a canvas streams beside the chat, and keeps running through a rewrite, a command and a broken edit', async ({ stage }) => {
  await stage.begin(write('背单词', counter('first', `\n${pause('first')}`)), 'Ready.')
  await stage.see('first-42')
  stage.model.release('first')
  await stage.finish()
  await stage.click('count-0')
  const mounts = async () => (await stage.see('count-1')).evaluate(() => Reflect.get(window, 'mounts'))
  const before = await mounts()
  const [composer, panel] = [await stage.ui.composer.boundingBox(), await panelOf(stage).boundingBox()]
  expect(composer!.x + composer!.width).toBeLessThan(panel!.x)

  await stage.begin(write('背单词', counter('second', `\n${pause('second')}`)), 'Rewritten.')
  await stage.button('Preview').click()
  await stage.see('second-42')
  await stage.absent('first-42')
  stage.model.release('second')
  await stage.finish()
  await expect.poll(() => panelOf(stage).locator('iframe').count(), PATIENT).toBe(1)
  await stage.play(tool('bash', { command: `sed -i s/second/third/ ${pathOf('背单词')}`, description: 'Rename' }), 'Done.')
  await stage.see('third-42')

  stage.write(pathOf('背单词'), counter('fourth', '<oops'))
  expect(await stage.alert()).toContain('背单词.ui4a.tsx')
  await stage.see('third-42')
  stage.write(pathOf('背单词'), counter('fifth'))
  await stage.see('fifth-42')
  await stage.noAlert()
  expect(await mounts()).toBe(before)
})

test('a refused or stopped write falls back to the disk', async ({ stage }) => {
  stage.write(pathOf('unread'), tiny('disk'))
  await stage.begin(write('unread', `${tiny('refused')}\n${pause('refused')}`), 'It failed.')
  await stage.see('refused-42')
  stage.model.release('refused')
  await stage.finish()
  await stage.see('disk-42')
  await stage.absent('refused-42')

  await stage.begin(write('stopped', `${tiny('stopped')}\n${pause('stopped')}`))
  await stage.see('stopped-42')
  await stage.ui.stopGenerating()
  await stage.see('This canvas is not on disk')
  await stage.absent('stopped-42')
})

test('a closed panel stays closed until the next write, and a link opens it', async ({ stage }) => {
  await stage.play(write('notes', tiny('notes')), 'Ready.')
  await stage.see('notes-42')
  await stage.ui.reload()
  await stage.see('notes-42')
  await stage.button('Close canvas').click()
  await stage.ui.reload()
  await stage.play(tool('read', { file_path: pathOf('notes') }), 'Read.')
  expect(await panelOf(stage).isVisible()).toBe(false)

  await stage.play(edit('notes', '"notes-"', '"edited-"'), `I changed \`${pathOf('notes')}\`.`)
  await stage.see('edited-42')
  await stage.button('Close canvas').click()
  await stage.gone('edited-42')
  await stage.page.locator('[data-chat-flow-kind="assistant-step"]').getByText(pathOf('notes')).click()
  await stage.see('edited-42')
})

test('the reader lists, edits, compares and restores by keyboard', async ({ stage }) => {
  const { page } = stage
  const press = (name: string) => panelOf(stage).getByRole('button', { name }).press('Enter')
  stage.write(pathOf('almanac'), tiny('one'))
  await stage.play('Hello.')
  await stage.button('Canvases').press('Enter')
  await expect.poll(() => panelOf(stage).locator(':focus').count(), PATIENT).toBe(1)
  await press('almanac')
  await stage.see('one-42')

  await press('Source')
  const editor = page.getByRole('textbox', { name: 'Source of almanac.ui4a.tsx' })
  const typed = async () => (await editor.locator('.cm-line').allTextContents()).join('\n')
  await editor.fill(tiny('two'))
  await editor.press('Control+s')
  await stage.see('two-42')
  await editor.fill(tiny('late'))
  stage.write(pathOf('almanac'), tiny('three'))
  await stage.see('three-42')
  await editor.press('Control+s')
  expect(await stage.alert()).toContain('has changed on disk')
  expect([await typed(), onDisk(stage, 'almanac')]).toEqual([tiny('late'), tiny('three')])
  await press('Discard')
  expect(await typed()).toBe(tiny('three'))

  await press('Versions')
  await press('Previous version')
  await stage.see('two-42')
  expect(await panelOf(stage).locator('del').innerText()).toContain('"one-"')
  await press('Restore')
  await stage.see('Version 4 of 4')
  expect(onDisk(stage, 'almanac')).toBe(tiny('two'))

  await press('Full screen')
  expect((await panelOf(stage).boundingBox())?.width).toBe(stage.ui.viewport.width)
  await page.keyboard.press('Escape')
  if (hostName === 'oldest') {
    await page.getByRole('separator', { name: 'Resize canvas' }).press('Home')
    expect((await panelOf(stage).boundingBox())?.width).toBeCloseTo(320, -1)
  }
  await page.setViewportSize({ width: 390, height: 800 })
  await expect.poll(async () => (await panelOf(stage).boundingBox())?.width, PATIENT).toBeGreaterThan(380)
  await press('Close canvas')
  await stage.gone('two-42')
})

test('Save as canvas carries stored state along, and the model hears what the reader changed', async ({ stage }) => {
  stage.write(pathOf('tip-jar'), tiny('taken'))
  await stage.card(`import { usePersistedState } from "$dsh/state"
export default function TipJar() {
  const [tip, setTip] = usePersistedState("tip", 0)
  return <button onClick={() => setTip(tip + 5)}>{"tip-" + tip}</button>
}`)
  await stage.click('tip-0')
  await stage.see('tip-5')
  await stage.act('Save as canvas')
  await panelOf(stage).frameLocator('iframe').frameLocator('iframe').getByText('tip-5').click()
  await stage.see('tip-10')
  await stage.see('tip-5')
  expect(onDisk(stage, 'tip-jar')).toBe(tiny('taken'))
  expect(stage.turns).toHaveLength(1)

  await stage.play('Thanks.')
  expect(told(stage.turns[1]!)).toContain('{"key":"tip","value":5}\n{"canvas":"tip-jar-2","key":"tip","value":10}')
})

testWith({ env: { DSH_TOOLS_MODE: hostName === 'oldest' ? 'code' : 'ptc' } })(
  'in code mode a canvas opens when its write lands',
  async ({ stage }) => {
    const code = `await tools.write(${JSON.stringify({ file_path: pathOf('coded'), content: tiny('coded') })})`
    await stage.play(tool('run_code', { code, description: 'Write the canvas' }), 'Ready.')
    await stage.see('coded-42')
    rmSync(stage.file(pathOf('coded')))
    await stage.see('This canvas is not on disk')
  },
)
