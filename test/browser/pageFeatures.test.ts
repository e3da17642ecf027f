// What a card expects of an ordinary page: an address, a history, links, pickers and worklets.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { drawn } from '../support/chat.ts'

test('a card has an address and a history of its own', async ({ cards }) => {
  const frame = await cards.show(`const heard = []
export default function Card() {
  const [, render] = useReducer(n => n + 1, 0)
  useEffect(() => { for (const type of ["popstate", "hashchange"]) window.addEventListener(type, event => { heard.push(type[0] + (event.state?.n ?? "")); render() }) }, [])
  const { location: mine } = { location: "own" }
  return <div onClick={render}>
    <a href="#two">link</a><p id="two">second</p>
    <button onClick={() => history.pushState({ n: 7 }, "", "/item?n=7")}>push</button>
    <button onClick={() => { window.location.hash = "three" }}>hash</button>
    <button onClick={() => { const url = new URL(location.href); url.searchParams.set("n", "8"); history.replaceState({ n: 8 }, "", url) }}>replace</button>
    <button onClick={() => history.back()}>back</button><button onClick={() => history.forward()}>forward</button>
    <output>{[window.location.pathname + document.location.search + location.hash, history.length, mine, ...heard].join(" ")}</output>
  </div>
}`)
  const entries = await cards.page.evaluate(() => history.length)
  const steps = [
    ['link', '/#two 2 own p h'],
    ['link', '/#two 2 own p h'],
    ['push', '/item?n=7 3 own p h'],
    ['replace', '/item?n=8 3 own p h'],
    ['hash', '/item?n=8#three 4 own p h p h'],
    ['back', '/item?n=8 4 own p h p h p8 h'],
    ['back', '/#two 4 own p h p h p8 h p h'],
    ['forward', '/item?n=8 4 own p h p h p8 h p h p8 h'],
  ]
  for (const [index, [name, shown]] of steps.entries()) {
    await frame.getByText(name, { exact: true }).click()
    await expect.poll(() => frame.locator('output').innerText(), PATIENTLY).toBe(shown)
    if (index === 0) expect(await frame.locator(':target').innerText()).toBe('second')
  }
  expect([await cards.page.evaluate(() => history.length), (await cards.view()).fault]).toEqual([entries, undefined])
})

test('every link opens, or a line says why not', async ({ cards }) => {
  await cards.page.evaluate(() => void (window.open = url => void (window.opened ??= []).push(String(url))))
  const frame = await cards.show(`export default () => <div className="grid">
  <input aria-label="draft" /><a href="mailto:desk@example.org">mail</a><a href="notes/a.md">relative</a>
  <button onClick={() => { window.location.href = "tel:5550100" }}>call</button>
  <button onClick={() => Object.assign(document.createElement("a"), { href: "sms:5550101" }).click()}>text</button>
  <button onClick={() => { window.location = "https://example.org/away" }}>leave</button>
  <button onClick={() => window.open()}>window</button>
  <form action="https://example.org/post"><button>post</button></form>
</div>`)
  await frame.getByLabel('draft').fill('kept')
  const signs = {
    mail: 'is mailto:desk',
    relative: 'Not opened: notes/a.md',
    call: 'is tel:',
    text: 'is sms:',
    leave: 'Not opened: https://example.org/away',
    window: 'Not opened: about:blank',
    post: 'Not opened: https://example.org/post',
  }
  for (const [name, sign] of Object.entries(signs)) {
    await frame.getByText(name).click()
    await cards.page.getByRole('status').getByText(sign).waitFor()
  }
  expect(await cards.page.evaluate(() => window.opened)).toEqual(['mailto:desk@example.org', 'tel:5550100', 'sms:5550101'])
  expect(await frame.getByLabel('draft').inputValue()).toBe('kept')
})

test("showPicker opens the browser's picker, and the choice reaches the card", async ({ cards }) => {
  const frame = await cards.show(`export default function Card() {
  const [day, size] = [useRef(null), useRef(null)]
  const [got, setGot] = useState({ day: "2020-05-10", size: "s" })
  return <div><input ref={day} type="date" className="sr-only" value={got.day} onChange={event => setGot({ ...got, day: event.target.value })} />
    <select ref={size} value={got.size} onChange={event => setGot({ ...got, size: event.target.value })}><option value="s">Small</option><option value="l">Large</option></select>
    <button onClick={() => day.current.showPicker()}>day</button><button onClick={() => size.current.showPicker()}>size</button><output>{got.day} {got.size}</output></div>
}`)
  await frame.getByRole('button', { name: 'day' }).click()
  await cards.page.locator('input:open').waitFor({ state: 'attached' })
  for (const key of ['ArrowRight', 'Enter']) await cards.page.keyboard.press(key)
  await frame.getByText('2020-05-11 s').waitFor()
  await frame.locator('button:focus').waitFor()
  await frame.getByRole('button', { name: 'size' }).press('Enter')
  await cards.page.locator('select').selectOption({ label: 'Large' }, { force: true })
  await frame.getByText('2020-05-11 l').waitFor()
})

test.for(['Enter', 'Escape'])('a picker that %s closes gives the focus back to its button', async (key, { cards }) => {
  const frame = await cards.show(`export default function Card() {
  const day = useRef(null)
  return <div><input ref={day} type="date" className="sr-only" />
    <button onClick={() => day.current.showPicker()} onFocus={() => console.log("focused")} onBlur={() => console.log("left")}>day</button></div>
}`)
  // The card reports through its console, because a query of its frame would count as a gesture there.
  const said: string[] = []
  cards.page.on('console', message => said.push(message.text()))
  await frame.getByRole('button', { name: 'day' }).click()
  await cards.page.locator('input:open').waitFor({ state: 'attached' })
  // A reader takes longer to choose than the five seconds for which a click stays fresh.
  await cards.page.waitForTimeout(5500)
  expect(said.at(-1)).toBe('left')
  await cards.page.keyboard.press(key)
  await expect.poll(() => said.at(-1), PATIENTLY).toBe('focused')
})

test('a click on another field closes a picker, and that field keeps the focus', async ({ cards }) => {
  const frame = await cards.show(`export default function Card() {
  const day = useRef(null)
  return <div><input aria-label="note" /><button onClick={() => day.current.showPicker()}>day</button><input ref={day} type="date" /></div>
}`)
  await frame.getByRole('button', { name: 'day', exact: true }).click()
  await cards.page.locator('input:open').waitFor({ state: 'attached' })
  await frame.getByLabel('note').click()
  await cards.page.locator('input:open').waitFor({ state: 'detached' })
  await drawn(frame.getByLabel('note'))
  await cards.page.keyboard.type('milk')
  expect(await frame.getByLabel('note').inputValue()).toBe('milk')
})

test('an audio worklet runs', async ({ cards }) => {
  const frame =
    await cards.show(`const CODE = 'registerProcessor("half", class extends AudioWorkletProcessor { process(_, [[out]]) { out.fill(0.5); return true } })'
const context = new OfflineAudioContext(1, 128, 8000)
await context.audioWorklet.addModule(URL.createObjectURL(new Blob([CODE], { type: "text/javascript" })))
new AudioWorkletNode(context, "half").connect(context.destination)
const [sample] = (await context.startRendering()).getChannelData(0)
export default () => <p>sample {sample}</p>`)
  await frame.getByText('sample 0.5').waitFor()
})

test('prompt() is reported where the browser is Electron', async ({ openCards }) => {
  const cards = await openCards({ context: { userAgent: 'Mozilla/5.0 Chrome/140.0 Electron/38.0.0' } })
  await (await cards.show('export default () => <button onClick={() => prompt("Name?")}>ask</button>')).getByText('ask').click()
  await expect.poll(async () => (await cards.view()).fault?.message, PATIENTLY).toMatch(/Desktop has no prompt\(\).*Dialog/)
})

test('the reader of an old browser is told so', async ({ cards }) => {
  await cards.page.evaluate(() => delete URL.parse)
  await cards.show('export default () => <p>new</p>')
  await cards.page
    .getByRole('alert')
    .getByText(/too old.*Firefox 128/)
    .waitFor()
})
