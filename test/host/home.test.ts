import { existsSync, readFileSync, renameSync } from 'node:fs'
import { expect } from 'vitest'
import { entryOf, workspacePath } from '../../src/contract/canvas.ts'
import { test, tiny } from '../support/host.ts'

const pathOf = (id: string) => workspacePath(entryOf(id))
const PATIENT = { timeout: 40_000 }

const TALLY = `import { usePersistedState } from "$dsh/state"
import { label } from "./tally/label"
export default function App() {
  const [n, setN] = usePersistedState("n", 0)
  return <div className="p-6"><h1 className="text-3xl">Birds seen</h1><button onClick={() => setN(n + 1)}>{label(n)}</button></div>
}`

test('from an empty chat, the reader finds, pins, renames, duplicates and deletes canvases', async ({ stage }) => {
  const { page } = stage
  const panel = page.getByRole('region', { name: 'Canvas', exact: true })
  const search = panel.getByRole('searchbox', { name: 'Search canvases' })
  const rows = panel.getByRole('list', { name: 'All canvases' }).getByRole('listitem')
  const row = (id: string) => rows.filter({ has: page.locator(`[data-id="${id}"]`) })
  const focused = () =>
    page.evaluate(() => document.activeElement?.getAttribute('data-id') ?? document.activeElement?.textContent)
  const tab = (id: string) => panel.getByRole('button', { name: id, exact: true })
  async function choose(id: string, action: string) {
    await row(id).getByRole('button', { name: 'Canvas menu' }).click()
    await row(id).getByRole('menuitem', { name: action, exact: true }).click()
  }
  stage.write(pathOf('tally'), TALLY)
  stage.write(workspacePath('tally/label.ts'), 'export const label = n => "birds-" + n')
  stage.write(pathOf('our walk'), tiny('trip'))

  await stage.button('Canvases').click()
  await search.fill('birds SEEN')
  await search.press('Enter')
  await stage.click('birds-0')
  await stage.see('birds-1')

  await stage.act('Source', panel)
  await panel.getByRole('textbox', { name: 'Source of tally.ui4a.tsx' }).fill(TALLY.replace('Birds seen', 'Birds heard'))

  // The list has its title, last use and picture. A pin puts it before a canvas that is newer.
  await stage.button('All canvases').click()
  await stage.absent('birds-1')
  await expect
    .poll(
      () =>
        row('tally')
          .locator('img')
          .evaluate((img: HTMLImageElement) => img.naturalWidth),
      PATIENT,
    )
    .toBeGreaterThan(200)
  expect(await row('tally').innerText()).toMatch(/Birds seen\s+tally\s+Used/)
  await stage.see('"our walk" cannot be a canvas: its name has a space.')
  await choose('tally', 'Duplicate')
  await expect.poll(focused, PATIENT).toBe('tally-copy')
  await row('tally').getByRole('button', { name: 'Pin' }).dblclick()
  await expect.poll(() => rows.first().locator('[data-id]').getAttribute('data-id'), PATIENT).toBe('tally')

  // By keyboard: a rename, which a taken name does not end, then a delete and its undo.
  await search.press('ArrowDown')
  await page.keyboard.press('F2')
  const name = panel.getByRole('textbox', { name: 'New name' })
  await name.fill('tally-copy')
  await name.press('Enter')
  expect(await stage.alert()).toBe('That name is taken.')
  await name.fill('鸟')
  await name.press('Enter')
  await expect.poll(focused, PATIENT).toBe('鸟')
  expect([await tab('tally').count(), await tab('鸟').count()]).toEqual([0, 1])
  await page.keyboard.press('Delete')
  await expect.poll(focused, PATIENT).toBe('Undo')
  expect([existsSync(stage.file(pathOf('鸟'))), await tab('鸟').count()]).toEqual([false, 0])
  await page.keyboard.press('Enter')
  await expect.poll(focused, PATIENT).toBe('鸟')
  await page.keyboard.press('Enter')
  await stage.click('birds-1')
  await stage.see('birds-2')

  // The unsaved source has come through all that, and can be saved.
  await stage.act('Source', panel)
  await stage.button('Save').click()
  await expect
    .poll(() => readFileSync(stage.file(pathOf('鸟')), 'utf8'), PATIENT)
    .toBe(TALLY.replace('Birds seen', 'Birds heard').replace('./tally/', './鸟/'))

  // The open canvas follows a rename outside. Its copy has kept the value that it was made with.
  await stage.button('All canvases').click()
  await row('tally-copy').locator('[data-id]').click()
  await stage.see('birds-1')
  const long = 'a-much-longer-name-for-the-birds-that-were-seen'
  const text = readFileSync(stage.file(pathOf('tally-copy')), 'utf8')
  renameSync(stage.file(pathOf('tally-copy')), stage.file(pathOf(long)))
  renameSync(stage.file(workspacePath('tally-copy')), stage.file(workspacePath(long)))
  stage.write(pathOf(long), text.replace('tally-copy', long))
  await expect.poll(() => tab(long).getAttribute('aria-pressed'), PATIENT).toBe('true')
  await stage.see('birds-1')

  // The panel stays through the first message, which moves the button to the header.
  await stage.play('Hello.')
  await stage.see('birds-1')
  expect(await page.getByRole('button', { name: 'Canvases', exact: true }).count()).toBe(1)

  // On a phone: the misnamed file is mended, and the name in front is whole on screen.
  await page.setViewportSize({ width: 390, height: 800 })
  await stage.button('All canvases').click()
  await panel.getByRole('listitem').filter({ hasText: 'our walk' }).getByRole('button', { name: 'Rename' }).click()
  await name.press('Enter')
  for (const control of ['Pin', 'Canvas menu'])
    expect((await row('our-walk').getByRole('button', { name: control }).boundingBox())?.height).toBe(40)
  await row('our-walk').locator('[data-id]').click()
  await stage.see('trip-42')
  const hidden = () =>
    panel.locator('[data-front]').evaluate(front => {
      const [own, strip] = [front.getBoundingClientRect(), front.parentElement!.getBoundingClientRect()]
      return Math.floor(Math.max(0, strip.left - own.left, own.right - strip.right))
    })
  await expect.poll(hidden, PATIENT).toBe(0)
  await stage.button('Close the our-walk tab').click()
  await stage.see('birds-1')
  await expect.poll(hidden, PATIENT).toBe(0)
  await tab('鸟').click()
  await stage.see('birds-2')
})
