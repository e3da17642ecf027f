import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync, rmSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { CLI, project } from '../support/cli.ts'

const ENTRY = `import { label } from './tally/label'
export default function Tally() {
  const [count, setCount] = useState(0)
  return <div className="p-4">
    <button onClick={() => setCount(count + 1)}>{label + '-' + count}</button>
    <p>${'Words to make the stream last. '.repeat(20)}</p>
    <p>{'last-' + 6 * 7}</p>
  </div>
}`

test('dev keeps state across saves, shows what is wrong, and obeys its controls', async ({ browser }) => {
  const { folder, env, write, path } = project({ 'tally.ui4a.tsx': ENTRY, 'tally/label.ts': 'export const label = "old"' })
  const dev = spawn(process.execPath, [CLI, 'dev', 'tally.ui4a.tsx', '--cdn', 'off'], { cwd: folder, env })
  onTestFinished(() => void dev.kill())
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(dev.stdout, 'data')))!
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 }, colorScheme: 'light' })
  page.setDefaultTimeout(PATIENTLY.timeout)
  await page.goto(url)
  const card = page.frameLocator('iframe').frameLocator('iframe')
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click()

  await card.getByText('old-0').click()
  write('saved.tmp', 'export const label = "new"')
  renameSync(path('saved.tmp'), path('tally/label.ts'))
  await card.getByText('new-1').waitFor()

  write('tally.ui4a.tsx', ENTRY.replace('6 * 7', '6 * missing.seven'))
  await page.getByRole('alert').getByText('tally.ui4a.tsx:7:').waitFor()
  await page.getByText('error unbound-name').waitFor()
  rmSync(path('tally.ui4a.tsx'))
  await page.getByRole('alert').getByText('Cannot read').waitFor()
  write('tally.ui4a.tsx', ENTRY)
  await page.getByText('No findings.').waitFor()
  await card.getByText('new-1').waitFor()

  await press('320')
  await press('Dark')
  const look = () => card.locator('html').evaluate(html => `${html.clientWidth} ${html.style.colorScheme}`)
  await expect.poll(look, PATIENTLY).toBe('320 dark')

  await page.getByRole('slider').fill('500')
  await card.getByText('last-42').waitFor({ state: 'detached' })
  await card.getByText('Words to make').waitFor()
  await press('Replay')
  await card.getByText('last-42').waitFor()

  dev.kill('SIGINT')
  expect(await once(dev, 'exit')).toEqual([0, null])
  await page.getByText('The dev command has stopped').waitFor()
})
