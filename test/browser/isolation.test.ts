// What a card cannot reach, and the page habits that still work.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { startOutside } from '../support/outside.ts'

/** A card whose button runs `body`, and shows what it returns or throws. */
const action = (body, more = '') => `export default function Card() {
  const [out, setOut] = useState("")
  const run = async () => { ${body} }
  return <div><button onClick={() => run().then(String, error => error.message).then(setOut)}>go</button><output>{out}</output>${more}</div>
}`

async function press(frame) {
  await frame.getByRole('button', { name: 'go' }).click()
  return frame.locator('output:not(:empty)').innerText()
}

test('a card reaches neither the page, another card nor the network', async ({ cards }) => {
  const outside = await startOutside()
  await cards.show('export default () => <p>other</p>', 'complete', 'other')
  const frame = await cards.show(
    action(
      `const attempt = async work => { try { await work(); return "open" } catch { return "shut" } }
      navigator.sendBeacon("${outside.url}/beacon")
      return (await Promise.all([
        attempt(() => top.document.title),
        attempt(() => parent.document.title),
        attempt(() => top.frames[0].frames[0].postMessage("hello", "*")),
        attempt(() => fetch("${outside.url}/fetch", { mode: "no-cors" })),
        attempt(() => Function("url", "return import(url)")("${outside.url}/module")),
        attempt(() => new RTCPeerConnection()),
        attempt(() => cardPort.postMessage({})),
      ])).join()`,
      `<img alt="" src="${outside.url}/image" /><iframe src="${outside.url}/frame" /><link rel="stylesheet" href="${outside.url}/css" />
      <form action="${outside.url}/form"><button>submit</button></form><a href="${outside.url}/download" download>save</a>`,
    ),
  )
  await frame.getByText('submit').click()
  expect(await press(frame)).toBe('shut,shut,shut,shut,shut,shut,shut')
  expect([outside.hits, (await cards.view()).blocked]).toEqual([[], [outside.url]])
})

test('a blocked fetch names the setting, and works once its origin is listed', async ({ cards }) => {
  const outside = await startOutside()
  const frame = await cards.show(action(`return (await fetch("${outside.url}/data")).text()`))
  expect(await press(frame)).toMatch(/"network" setting/)
  cards.host.settings.change({ network: [outside.url] })
  await expect.poll(() => cards.view(), PATIENTLY).toMatchObject({ blocked: [], settled: true })
  await frame.getByRole('button', { name: 'go' }).click()
  await frame.getByText('from outside').waitFor()
  expect(outside.hits).toEqual(['/data'])
})

test('a card that navigates comes back, and one that keeps doing so is stopped', async ({ cards }) => {
  const outside = await startOutside()
  const frame = await cards.show(`const born = Math.random()
export default () => <button id={born} onClick={() => { window["location"].href = "${outside.url}/away" }}>leave</button>`)
  const born = () => frame.getByText('leave').getAttribute('id')
  const first = await born()
  await frame.getByText('leave').click()
  await expect.poll(born, PATIENTLY).not.toBe(first)

  await cards.set('setTimeout(() => location.reload())\nexport default () => <p>again</p>', 'complete', 'loop')
  await expect.poll(async () => (await cards.view('loop')).fault?.message, PATIENTLY).toMatch(/keeps reloading/)
  expect(outside.hits).toEqual([])
})

test('a clicked link opens in a new tab, and other links leave the card as it is', async ({ cards }) => {
  // The page is on 127.0.0.1, and no link opens to that name.
  const outside = { url: (await startOutside()).url.replace('127.0.0.1', 'localhost') }
  const frame = await cards.show(`export default () => <div onClick={event => event.stopPropagation()}>
  <input aria-label="draft" /><a href="#end">jump</a> <a href="/about">relative</a> <a href="${outside.url}/page">out</a>
  <a href="${outside.url}/handled" onClick={event => event.preventDefault()}>handled</a>
</div>`)
  await frame.getByLabel('draft').fill('kept')
  for (const name of ['jump', 'relative', 'handled']) await frame.getByText(name).click()
  const [tab] = await Promise.all([cards.page.context().waitForEvent('page'), frame.getByText('out', { exact: true }).click()])
  await tab.waitForURL(`${outside.url}/page`)
  expect([await tab.evaluate(() => opener), await frame.getByLabel('draft').inputValue()]).toEqual([null, 'kept'])
  expect(await cards.activity()).toMatchObject([
    { detail: '/about', status: 'denied' },
    { kind: 'open', status: 'done' },
  ])
})

test('dialogs, storage, ids, the clipboard and downloads work', async ({ cards }) => {
  cards.page.on('dialog', dialog => dialog.accept('typed'))
  await cards.page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  const frame = await cards.show(
    action(`sessionStorage.setItem("a", 1)
    localStorage.best = 3
    await navigator.clipboard.writeText("copied")
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob(["a,b"])), download: "rows.csv" }).click()
    return [prompt("Name?"), sessionStorage.a, Object.keys(localStorage), localStorage.getItem("best"), crypto.randomUUID().length, document.cookie]`),
  )
  const [download, out] = await Promise.all([cards.page.waitForEvent('download'), press(frame)])
  expect([out, download.suggestedFilename()]).toEqual(['typed,1,best,3,36,', 'rows.csv'])
  expect(await cards.page.evaluate(() => navigator.clipboard.readText())).toBe('copied')
})

test('a card does not take the focus from the page', async ({ cards }) => {
  await cards.page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus())
  await cards.show('export default () => <input autoFocus />')
  await cards.page.keyboard.type('mine')
  expect(await cards.page.locator('textarea').inputValue()).toBe('mine')
})
