import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect } from 'vitest'
import { test } from '../support/host.ts'

const CARD = `import { spawn } from '$dsh/exec'
import { readdir, useFile, writeFile } from '$dsh/fs'
export default function Live() {
  const { text } = useFile('live/note.txt', { encoding: 'gbk' })
  const [out, setOut] = useState('')
  const [width, setWidth] = useState(0)
  async function run() {
    setOut('')
    for await (const piece of spawn('echo 出$((6*7)); sleep 1; echo 错 >&2; flock live/lock sleep 600'))
      setOut(before => before + (piece.stream ? piece.stream + ':' + piece.text.trim() + ' ' : 'exit:' + piece.exitCode))
  }
  async function save() {
    const stale = await writeFile('live/note.txt', 'x', { expect: 'stale' }).catch(error => error.code)
    await writeFile('live/note.txt', Uint8Array.of(0xba, 0xc3), { expect: text })
    setOut(stale + ' of ' + (await readdir('live')).length)
  }
  return <div>
    <img src="live/plot.svg" alt="plot" onLoad={event => setWidth(event.currentTarget.naturalWidth)} />
    <p>{'note=' + text + ' width=' + width}</p><p>{out}</p>
    <button onClick={run}>begin</button> <button onClick={save}>keep</button>
  </div>
}`

test('files are followed, written and exported; a command streams, stops, and is remembered until revoked', async ({ stage }) => {
  stage.write('live/note.txt', 'one')
  stage.write('live/plot.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="31" height="9"/>')
  symlinkSync('loop', stage.file('live/loop'))
  await stage.card(CARD)
  await stage.see('note=one width=31')
  stage.write('live/note.txt', Uint8Array.of(0xc4, 0xe3))
  await stage.see('note=你 width=31')
  await stage.click('keep')
  await stage.see('FS_CHANGED of 2')
  expect([...readFileSync(stage.file('live/note.txt'))]).toEqual([0xba, 0xc3])

  const isRunning = () => spawnSync('flock', ['-n', stage.file('live/lock'), 'true']).status !== 0
  const becomes = (running: boolean) => expect.poll(isRunning, { timeout: 40_000 }).toBe(running)
  await stage.click('begin')
  await stage.agree('Always allow this command')
  await stage.see('stdout:出42 stderr:错')
  await becomes(true)
  await stage.button('Stop').click()
  await stage.see('exit:null')
  await becomes(false)

  await stage.click('begin')
  await becomes(true)
  await stage.ui.reload()
  await becomes(false)
  await stage.click('begin')
  await stage.button('Stop').click()
  await stage.see('exit:null')
  await stage.act('Activity')
  await stage.button('Revoke').click()
  await stage.gone('Revoke')
  await stage.click('begin')
  await stage.button('Always allow this command').waitFor()

  await stage.act('Export HTML')
  await stage.page.getByRole('checkbox', { name: 'live/plot.svg' }).waitFor()
  const [file] = await Promise.all([stage.page.waitForEvent('download'), stage.button('Export with my data').click()])
  await file.saveAs(stage.file('live.html'))
  const page = await stage.browser.newPage({ offline: true })
  await page.goto(pathToFileURL(stage.file('live.html')).href)
  await page.frameLocator('iframe').frameLocator('iframe').getByText('note=好 width=31').waitFor({ timeout: 60_000 })
  await page.close()
})
