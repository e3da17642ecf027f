import { existsSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { workspacePath } from '../../src/contract/canvas.ts'
import { runCommand } from '../support/command.ts'
import { type Stage, test } from '../support/host.ts'
import { canvasEntries, httpsServer, rawZip } from '../support/zips.ts'

const TALLY = `import { usePersistedState } from "$dsh/state"
export default function Tally() {
  const [n, setN] = usePersistedState("n", 0)
  return <div><h2>Tally</h2><button onClick={() => setN(n + 1)}>{"tally-" + n}</button></div>
}`

const DISK = {
  'disk.ui4a.tsx': `import { Usage } from "./disk/Usage"
export default () => <div><h1>Disk usage</h1><a href="https://example.com/help">Help</a><Usage /></div>`,
  'disk/Usage.tsx': `import { bash } from "$dsh/exec"
import { readdir } from "$dsh/fs"
export const Usage = () => <button onClick={() => readdir().then(() => bash("du -s ."))}>{"measure-" + 6 * 7}</button>`,
}

const panelOf = (stage: Stage) => stage.page.getByRole('region', { name: 'Canvas', exact: true })

test('a card goes to the library and into a ZIP, and canvases come from a file, an address and the command', async ({
  ownStage,
}) => {
  const zip = rawZip(
    [...canvasEntries('disk', DISK), { name: 'README.md', data: '' }].map(entry => ({ ...entry, name: `shared/${entry.name}` })),
  )
  const server = await httpsServer((_, response) => response.end(zip))
  const stage = await ownStage({ env: { NODE_EXTRA_CA_CERTS: server.certificate } })
  const { page } = stage
  const panel = panelOf(stage)
  const home = () => panel.getByRole('button', { name: 'All canvases' }).click()
  const entry = (id: string) => stage.file(workspacePath(`${id}.ui4a.tsx`))
  async function downloaded(name: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), stage.button('Download ZIP').click()])
    await download.saveAs(stage.file(name))
    return (await page.getByRole('status').filter({ hasText: download.suggestedFilename() }).locator('code').innerText()).trim()
  }

  await stage.card(TALLY)
  await stage.click('tally-0')
  await stage.see('tally-1')
  await stage.act('Add to library')
  await stage.see('Added to your library')
  await stage.act('Share')
  await page.getByLabel('Include my saved values').check()
  const sha256 = await downloaded('tally.zip')
  await page.keyboard.press('Escape')
  await stage.gone('Download ZIP')
  await stage.click('tally-1')

  // From a file, with the values that it had when it was shared.
  await stage.button('Canvases').click()
  await stage.button('Import').click()
  await panel.locator('input[type=file]').setInputFiles(stage.file('tally.zip'))
  await panel.getByLabel('SHA-256').fill('0'.repeat(64))
  await stage.button('Review').click()
  expect(await stage.alert()).toContain(`its SHA-256 is ${sha256}`)
  await panel.getByLabel('SHA-256').fill(sha256)
  await stage.button('Review').click()
  await stage.button('Import and open').click()
  await stage.see('tally-1')

  // From an address. Before the reader agrees, nothing is on disk and nothing has run.
  await home()
  await stage.button('Import').click()
  await panel.getByLabel('Or its address').fill(`${server.origin}/disk.zip`)
  await page.keyboard.press('Enter')
  expect(await panel.getByRole('list', { name: 'What it can reach' }).innerText()).toMatch(
    /Run commands[^]*bash[^]*Read and write files[^]*readdir[^]*https:\/\/example\.com/,
  )
  expect(existsSync(entry('disk'))).toBe(false)
  await stage.absent('measure-42')
  await stage.button('Import and open').click()
  await stage.click('measure-42')
  await stage.see('This card wants to run')

  // The command finds the values that the host keeps, and the host those that the command imports.
  expect((await runCommand(stage.host, ['share', entry('tally'), '--with-values', '-o', 'again.zip'])).stdout).toContain(sha256)
  await runCommand(stage.host, ['import', 'again.zip'])
  await home()
  const row = panel.getByRole('listitem').filter({ hasText: 'tally-2' })
  await row.getByRole('button').first().click()
  await stage.see('tally-1')

  await home()
  await panel.getByRole('listitem').filter({ hasText: 'Disk usage' }).locator('[aria-haspopup]').click()
  await panel.getByRole('menuitem', { name: 'Add to library' }).click()
  await stage.button('Library').click()
  await stage.button('Remove Disk usage').click()
  await stage.button('Remove').click()
  await expect.poll(() => panel.getByRole('list', { name: 'Library' }).getByRole('listitem').count()).toBe(1)
  await stage.button('Copy here: Tally').click()
  await stage.see('tally-0')
  expect(readFileSync(entry('tally-3'), 'utf8')).toBe(`${TALLY}\n`)
})
