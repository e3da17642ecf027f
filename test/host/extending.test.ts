// The plugins of docs/extending.md, built as another team would build them, and installed beside the packed package.
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, inject, onTestFinished } from 'vitest'
import { run } from '../../scripts/dsh/process.ts'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { soon } from '../support/capabilitySuite.ts'
import { test } from '../support/host.ts'

const TOKEN = 'token-of-the-team'
const COMPILER_OPTIONS = { strict: true, module: 'nodenext', target: 'es2022', types: ['node'], skipLibCheck: true }

async function buildPlugins() {
  const folder = mkdtempSync(join(inject('runFolder'), 'extending-'))
  function put(name: string, text: string) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  const page = readFileSync(join(PACKAGE_ROOT, 'docs/extending.md'), 'utf8')
  const files = new Map(
    Array.from(page.matchAll(/^```\w+\n(?:\/\/|#) (\S+)\n([^]*?)^```$/gm), ([, name, code]) => [name!, code!]),
  )
  for (const [name, code] of files) if (name.startsWith('acme/')) put(name, code)

  const tally = join(folder, 'tally')
  put('tally/index.ts', files.get('tally.ts')!)
  for (const name of ['package.json', 'cordis.patch.yml'])
    put(`tally/${name}`, files.get(`acme/${name}`)!.replaceAll('acme', 'tally'))
  put('tally/tsconfig.json', JSON.stringify({ compilerOptions: COMPILER_OPTIONS }))
  const installed = join(tally, 'node_modules/dsh-live-ui')
  mkdirSync(installed, { recursive: true })
  await run(['tar', '-xzf', inject('plugin'), '-C', installed, '--strip-components=1'])
  for (const name of ['effect', '@types'])
    symlinkSync(realpathSync(join(PACKAGE_ROOT, 'node_modules', name)), join(tally, 'node_modules', name))
  await run([join(PACKAGE_ROOT, 'node_modules/.bin/tsc')], { cwd: tally })
  return { plugins: [join(folder, 'acme'), tally], card: files.get('card.tsx')! }
}

async function startApi() {
  const requests: string[] = []
  const server = createServer(({ method, url, headers }, response) => {
    requests.push(`${method} ${url}`)
    response.writeHead(headers.authorization === `Bearer ${TOKEN}` ? 200 : 401).end(JSON.stringify({ stock: 3, id: 77 }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { requests, url: `http://127.0.0.1:${server.address().port}` }
}

const TALLY = `import { count } from "$dsh/tally"
export default function Words() {
  const [out, setOut] = useState("")
  async function run() {
    for await (const row of count({ file: "NOTES.md" })) setOut(text => text + row.line + ":" + row.words + " ")
    await Array.fromAsync(count({ file: "other" })).catch(error => setOut(text => text + error.code))
  }
  useEffect(() => { run() }, [])
  return <p>{out}</p>
}`

test("the docs' plugins give cards their calls and components, and can come and go", async ({ ownStage }) => {
  const { plugins, card } = await buildPlugins()
  const { url, requests } = await startApi()
  const rows = (disabled: boolean) => [{ id: 'acme', config: { url, token: TOKEN }, disabled }]
  const stage = await ownStage({ plugins, patch: rows(false) })
  const received: string[] = []
  stage.page.on('response', response =>
    response.text().then(
      text => received.push(text),
      () => {},
    ),
  )

  stage.write('NOTES.md', 'one two\nthree\n')
  await stage.card(TALLY)
  await stage.see('1:2 2:1 INVALID_ARGUMENT')

  await stage.card(card)
  expect(stage.turns.at(-1)!.system).toContain('`$dsh/acme`: `lookup({ sku })` gives')
  await stage.see('3 in stock')
  await stage.click('Order one')
  await stage.page.getByRole('group', { name: 'This card wants to call acme.order' }).getByText('"sku": "A1"').waitFor()
  expect(requests).not.toContain('POST /order/A1')
  await stage.agree('Allow')
  await stage.see('Order 77')
  expect(stage.turns, 'the checker found no fault in either card').toHaveLength(2)

  const [download] = await Promise.all([stage.page.waitForEvent('download'), stage.act('Export HTML')])
  const exported = await stage.browser.newPage({ offline: true })
  await download.saveAs(stage.file('restock.html'))
  await exported.goto(pathToFileURL(stage.file('restock.html')).href)
  await exported.frameLocator('iframe').frameLocator('iframe').getByText('it cannot use acme').waitFor()
  await exported.close()

  const setDisabled = (disabled: boolean) => stage.host.patch([{ id: 'live-ui', config: { cdn: 'off' } }, ...rows(disabled)])
  setDisabled(true)
  await soon(async () => {
    await stage.click('Order one')
    await stage.see(/does not offer \$dsh\/acme/, 1000)
  })
  await stage.ui.reload()
  await stage.see(/Could not load "(\$dsh\/acme|@acme\/ui)"/)
  setDisabled(false)
  await stage.see('3 in stock')
  await stage.noAlert()
  expect(['in stock', TOKEN].map(text => received.join().includes(text))).toEqual([true, false])
})
