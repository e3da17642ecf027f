import { copyFileSync, existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { Browser } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { startCdn } from '../support/cdn.ts'
import { project } from '../support/cli.ts'

const counter = (label: string) => `import { usePersistedState } from '$dsh/state'
export default function TallyCounter() {
  const [count, setCount] = usePersistedState('count', 0)
  return <button className="p-4" onClick={() => setCount(count + 1)}>{'${label}-' + count}</button>
}`

async function openOffline(browser: Browser) {
  const page = await browser.newPage({ offline: true, colorScheme: 'light' })
  onTestFinished(() => page.close())
  page.setDefaultTimeout(PATIENTLY.timeout)
  const requests: string[] = []
  page.on('request', request => /^(file|blob|data):/.test(request.url()) || requests.push(request.url()))
  const open = (path: string) => page.goto(pathToFileURL(path).href)
  return { page, open, requests, card: page.frameLocator('iframe').frameLocator('iframe') }
}

test('an export runs from disk in both themes, sandboxed, and keeps its own state', async ({ browser }) => {
  const { run, path } = project({ 'one.tsx': counter('one'), 'two.tsx': counter('two') })
  expect((await run('export', 'one.tsx')).stdout).toContain('tally-counter.html')
  await run('export', 'two.tsx', '-o', 'two.html')
  const { page, open, card, requests } = await openOffline(browser)

  await open(path('tally-counter.html'))
  await card.getByText('one-0').click()
  const look = () => card.getByText('one-1').evaluate(node => `${getComputedStyle(node).color} ${origin}`)
  expect(await look()).toBe('rgb(15, 17, 21) null')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect.poll(look, PATIENTLY).toBe('rgb(249, 250, 251) null')
  await page.waitForFunction(() => Object.values(localStorage).some(text => text.includes('"count"')))

  await open(path('two.html'))
  await card.getByText('two-0').waitFor()
  await open(path('tally-counter.html'))
  await card.getByText('one-1').waitFor()
  expect(requests).toEqual([])

  // A second file of the same card starts empty, and takes the first one's values only when asked.
  copyFileSync(path('tally-counter.html'), path('另一个 copy.html'))
  await open(path('另一个 copy.html'))
  await card.getByText('one-0').waitFor()
  await page.getByRole('button', { name: 'Use the data of tally-counter.html' }).click()
  await card.getByText('one-1').click()
  await card.getByText('one-2').waitFor()
  await open(path('tally-counter.html'))
  await card.getByText('one-1').waitFor()
})

test('a canvas takes along its modules and only the libraries that it uses, and nothing breaks out', async ({ browser }) => {
  const cdn = await startCdn({ '/shout': 'export default text => text.toUpperCase()' })
  onTestFinished(cdn.stop)
  const hostile = '</script><!--<script></template><script>document.title = "out"</script>\u2028'
  const { run, path, read, folder } = project({
    "a&'b.ui4a.tsx": `import { Rocket } from 'lucide-react'\nimport shout from 'shout'\nimport { text } from "./a&'b/text"
export default () => <div className="h-full" id="root-box"><Rocket /><p>{shout('loud')}</p><pre>{text}</pre></div>`,
    "a&'b/text.ts": `export const text = ${JSON.stringify(hostile)}`,
    "a&'b/private.json": '"left-behind"',
  })
  expect((await run('export', "a&'b.ui4a.tsx", '--cdn', cdn.url)).code).toBe(0)
  const html = read('a-b.html')
  for (const secret of ['left-behind', new URL(cdn.url).host, folder, PACKAGE_ROOT, 'icon:Anchor', 'recharts-wrapper'])
    expect(html.includes(secret), secret).toBe(false)
  const notices = html.slice(html.indexOf('<template id="licences">'))
  expect(
    ['react-dom', 'sucrase', 'lucide-react', 'shout', 'recharts'].map(name => new RegExp(`^${name}\\s`, 'm').test(notices)),
  ).toEqual([true, true, true, true, false])

  const { page, open, card } = await openOffline(browser)
  await open(path('a-b.html'))
  await card.getByText('LOUD').waitFor()
  expect(await card.locator('pre').textContent()).toBe(hostile)
  expect(await card.locator('svg path').count()).toBeGreaterThan(0)
  expect(await page.title()).toBe("a&'b")
  expect((await card.locator('#root-box').boundingBox())!.height).toBe(page.viewportSize()!.height)
})

test('what needs dsh fails with a clear message', async ({ browser }) => {
  const { run, path } = project({
    'card.tsx': `import { readFile } from '$dsh/fs'\nimport { bash } from '$dsh/exec'\nimport { sendMessage } from '$dsh/chat'
export default function Card() {
  const [said, say] = useState([])
  useEffect(() => { Promise.allSettled([readFile('a'), bash('ls')]).then(all => say(all.map(({ reason }) => reason.code + ' ' + reason.message))) }, [])
  return <div>{said.map(text => <p key={text}>{text}</p>)}<button onClick={() => sendMessage('hi')}>Send</button></div>
}`,
  })
  await run('export', 'card.tsx')
  const { page, open, card } = await openOffline(browser)
  await open(path('card.html'))
  await card.getByText('UNAVAILABLE This card was exported without "a", so it cannot read it here.').waitFor()
  await card.getByText('UNAVAILABLE This card was exported, so it cannot run commands.').waitFor()
  await card.getByText('Send').click()
  await page.getByRole('status').getByText('it cannot send messages').waitFor()
})

test('the command refuses what it cannot export, and overwrites nothing of the user', async () => {
  const fence = (label: string) => `\`\`\`\`ui4a/tsx\n${counter(label)}\n\`\`\`\`\n`
  const { run, read, path } = project({
    'broken.tsx': 'export default () => <p>{missing}</p>',
    'needs.tsx': 'import Pad from "left-pad"\nexport default () => <Pad />',
    'reply.md': fence('one') + fence('two'),
    'windows.tsx': `\ufeff${counter('two').replaceAll('\n', '\r\n')}\r\n`,
    'tally-counter.html': 'mine',
  })
  const outcomes = await Promise.all(
    [['broken.tsx'], ['needs.tsx'], ['reply.md'], ['windows.tsx'], ['windows.tsx', '-o', 'reply.md']].map(args =>
      run('export', ...args),
    ),
  )
  expect(outcomes.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual([
    expect.stringMatching(/^1 .*line 1, column 26.*missing is not defined/),
    expect.stringMatching(/^2 .*left-pad.*off/),
    expect.stringMatching(/^2 .*holds 2 cards.*--card/),
    expect.stringMatching(/^2 .*tally-counter.html exists/),
    expect.stringMatching(/^2 .*reply.md exists/),
  ])
  expect([read('tally-counter.html'), existsSync(path('card.html'))]).toEqual(['mine', false])
  const [fenced, saved] = await Promise.all([
    run('export', 'reply.md', '--card', '2', '-o', '-'),
    run('export', 'windows.tsx', '-o', '-'),
  ])
  expect(saved.stdout).toContain('two-')
  expect(fenced.stdout === saved.stdout).toBe(true)
})
