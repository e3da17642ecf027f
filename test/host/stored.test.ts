import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { entryOf, workspacePath } from '../../src/contract/canvas.ts'
import { type Stage, test, tool } from '../support/host.ts'

const PATIENT = { timeout: 40_000 }
const note = (label: string) => `import { usePersistedState } from "$dsh/state"
export default function Note() {
  const [text, setText] = usePersistedState("note", "")
  return <label>{"${label}:" + text.trim()}<input id="${label}" value={text} onChange={e => setText(e.target.value)} /></label>
}
`
const type = async (stage: Stage, label: string, text: string) => (await stage.see({ selector: `#${label}` })).fill(text)

/** Waits until that many stores hold the text, and gives their paths. */
async function storesWith(stage: Stage, text: string, count = 1) {
  const folder = join(stage.host.home, 'live-ui/state')
  const find = () =>
    readdirSync(folder)
      .flatMap(name => (name.endsWith('.json') ? [join(folder, name)] : []))
      .filter(path => readFileSync(path, 'utf8').includes(text))
  await expect.poll(async () => find().length, PATIENT).toBe(count)
  return find()
}

test('a damaged store is explained and recovered, and a branch gets a copy of its own', async ({ stage }) => {
  await stage.card(note('inline'))
  await type(stage, 'inline', 'trunk')
  const [path] = await storesWith(stage, 'trunk')
  await expect.poll(async () => readFileSync(`${path}.backup`, 'utf8'), PATIENT).toContain('trunk')
  writeFileSync(path!, '{"format":')
  await stage.ui.reload()
  expect(await stage.alert()).toContain('Your saved data was recovered')
  await stage.see('inline:trunk')
  await stage.button('Dismiss').click()
  await stage.gone('Your saved data was recovered')

  await stage.page.getByText('That is all.').hover()
  await stage.page
    .getByRole('button', { name: /branch|fork/i })
    .last()
    .click()
  await storesWith(stage, 'trunk', 2)
})

test('an old version is harmless and is what Export gives, and a new canvas does not get a deleted one’s values', async ({
  stage,
}) => {
  const file_path = workspacePath(entryOf('kept'))
  await stage.play(tool('write', { file_path, content: note('old') }), 'Ready.')
  await type(stage, 'old', 'precious')
  stage.write(file_path, note('new'))
  await stage.see('new:precious')
  await stage.button('Versions').click()
  await stage.button('Previous version').click()
  await type(stage, 'old', 'scribble')
  await stage.see('old:scribble')
  const [download] = await Promise.all([stage.page.waitForEvent('download'), stage.act('Export HTML')])
  const html = readFileSync(await download.path(), 'utf8')
  expect([html.includes('old:\\" + text'), html.includes('new:\\" + text')]).toEqual([true, false])
  await stage.button('Versions').click()
  await stage.see('new:precious')

  rmSync(stage.file(file_path))
  // The host refuses a chat's write to a file that it has seen and that has gone since.
  await stage.next()
  const list = note('list').replace('"note", ""', '"note", []').replace('text.trim()', 'text.map(String).length')
  await stage.play(tool('write', { file_path, content: list }), 'Ready.')
  await stage.see('list:0')
  await stage.see('This canvas started empty')
  await stage.noAlert()
})
