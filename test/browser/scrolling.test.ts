// A card never scrolls the chat by itself, and the reader still gets everywhere.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'
import { chatPosition, covered, drawn, layOutAsChat, scrollToEdge, tap } from '../support/chat.ts'
import { card, frameSize } from '../support/looks.ts'

/** Shows a card with its `#start` just over the composer. `isStill` checks that the chat has not moved since. */
async function inChat(cards: CardPage, source: string) {
  await layOutAsChat(cards.page)
  await cards.page.locator('main').evaluate(main => main.scrollTo(0, 800))
  const frame = await cards.show(source)
  await expect.poll(async () => (await frameSize(frame)).hidden, PATIENTLY).toBe(0)
  await scrollToEdge(frame.locator('#start'), 'bottom')
  const before = await chatPosition(cards.page)
  async function isStill(message?: string) {
    await drawn(frame.locator('body'))
    expect(await chatPosition(cards.page), message).toBe(before)
  }
  return { frame, before, isStill }
}

test('the keys of a game stay in the game, and its fields, buttons and lists keep theirs', async ({ cards }) => {
  const { frame, isStill } = await inChat(
    cards,
    `export default function Game() {
      const [keys, setKeys] = useState(0)
      const [presses, setPresses] = useState(0)
      useEffect(() => addEventListener('keyup', () => setKeys(n => n + 1)), [])
      return <div><output>{keys}</output><input aria-label="Name" /><button onClick={() => setPresses(presses + 1)}>{'pressed ' + presses}</button>
        <ul className="h-10 overflow-auto"><li className="h-40">list</li></ul>
        <p id="pad" tabIndex={0} onKeyDown={event => event.stopPropagation()}>pad</p>
        <p id="start" onPointerDown={event => event.preventDefault()}>board</p></div>
    }`,
  )
  const { keyboard } = cards.page
  let pressed = 0
  for (const selector of ['#start', '#pad', 'button']) {
    await tap(frame.locator(selector))
    await expect.poll(() => frame.locator('body').evaluate(() => document.hasFocus()), PATIENTLY).toBe(true)
    for (const key of ['ArrowDown', 'ArrowUp', 'Space', 'PageDown', 'PageUp', 'End', 'Home']) {
      await keyboard.press(key)
      await expect.poll(() => frame.locator('output').innerText(), PATIENTLY).toBe(String(++pressed))
      await isStill(`${key} on ${selector}`)
    }
  }
  expect(await frame.locator('button').innerText()).toBe('pressed 2')

  await tap(frame.locator('input'))
  for (const key of ['a', 'c', 'ArrowLeft', 'Space', 'PageDown']) await keyboard.press(key)
  expect(await frame.locator('input').inputValue()).toBe('a c')
  await tap(frame.locator('ul'))
  await keyboard.press('End')
  await expect.poll(() => frame.locator('ul').evaluate(list => list.scrollTop), PATIENTLY).toBe(120)
  await keyboard.press('ArrowDown')
  await isStill()
})

test('in a card that reads no keys, they scroll the chat', async ({ cards }) => {
  const { frame, before } = await inChat(cards, card('<p id="start">text</p>'))
  await tap(frame.locator('#start'))
  await cards.page.keyboard.press('PageDown')
  await expect.poll(() => chatPosition(cards.page), PATIENTLY).toBeGreaterThan(before)
})

test('a list follows its last line, and the chat stays', async ({ cards }) => {
  const { frame, isStill } = await inChat(
    cards,
    `export default function Log() {
      const [lines, setLines] = useState(1)
      useEffect(() => { for (const end of document.querySelectorAll('hr')) end.scrollIntoView({ behavior: 'smooth' }) }, [lines])
      const rows = Array.from({ length: lines }, (_, n) => <p key={n} className="h-24">{n}</p>)
      return <div><button id="start" onClick={() => setLines(lines + 3)}>Add</button>
        <section className="h-40 overflow-auto">{rows}<hr /></section><div>{rows}<hr /></div></div>
    }`,
  )
  await tap(frame.locator('#start'))
  await expect.poll(() => frame.locator('section').evaluate(list => list.scrollTop), PATIENTLY).toBe(4 * 96 + 1 - 160)
  await isStill()
})

test('no way of focusing or showing an element moves the chat, with or without the focus', async ({ cards }) => {
  const { frame, isStill } = await inChat(
    cards,
    card(`<button id="start">here</button><div className="h-[1500px]" />
      <section className="h-10 overflow-auto"><div className="h-40" /><input id="field" defaultValue="x" /></section>
      <svg><circle id="dot" r="4" tabIndex={0} /></svg><dialog id="box"><input /></dialog>`),
  )
  const calls = [
    'field.focus()',
    'dot.focus()',
    'field.select()',
    'field.scrollIntoView()',
    'dot.scrollIntoViewIfNeeded()',
    'box.show()',
    'box.showModal()',
  ]
  for (const hasFocus of [false, true]) {
    if (hasFocus) await tap(frame.locator('#start'))
    for (const call of calls) {
      await frame.locator('body').evaluate((_, code) => void setTimeout(code), `box.close(); start.focus(); ${call}`)
      await isStill(call)
    }
    expect(await frame.locator('dialog input:focus').count()).toBe(1)
    await frame.locator('dialog').evaluate(dialog => (dialog as HTMLDialogElement).close())
    await drawn(frame.locator('body'))
  }
  expect(await frame.locator('section').evaluate(box => box.scrollTop)).toBeGreaterThan(100)
})

test('Tab, a click on a table of contents and a form error bring their target clear of the composer', async ({ cards }) => {
  const { frame } = await inChat(
    cards,
    card(`<form onSubmit={() => window.field.focus()} noValidate onKeyDown={() => {}}>
      <button id="start" type="button" onClick={() => window.part.scrollIntoView({ behavior: 'smooth' })}>Jump</button>
      <input id="field" className="mt-10 block" required /><h2 id="part" className="mt-[1500px]">Part</h2><button id="send">Send</button></form>`),
  )
  const isClear = (id: string) => expect.poll(() => covered(frame.locator(id)), { ...PATIENTLY, message: id }).toBe(0)
  await tap(frame.locator('#start'))
  await isClear('#part')
  await tap(frame.locator('#send'))
  await isClear('#field')

  await scrollToEdge(frame.locator('#start'), 'bottom')
  await frame.locator('#start').focus()
  for (const id of ['#field', '#send']) {
    await cards.page.keyboard.press('Tab')
    await isClear(id)
  }
})

test('a plain wheel moves a row that hides its scroll bar, and then the chat', async ({ cards }) => {
  const { frame, before, isStill } = await inChat(
    cards,
    card('<nav id="start" className="w-40 overflow-x-auto scrollbar-hide"><p className="w-60">tabs</p></nav>'),
  )
  await frame.locator('nav').hover()
  await drawn(frame.locator('nav'))
  await cards.page.mouse.wheel(0, 100)
  await expect.poll(() => frame.locator('nav').evaluate(row => row.scrollLeft), PATIENTLY).toBe(80)
  await isStill()
  await expect.poll(() => cards.page.mouse.wheel(0, 5).then(() => chatPosition(cards.page)), PATIENTLY).toBeGreaterThan(before)
})
