import { expect } from 'vitest'
import { FIT_VIEWPORT } from '../../src/contract/styles.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { alone, card, frameSize, isWhole, styleOf } from '../support/looks.ts'
import { IMPORTS, OVERLAYS, TOAST } from '../support/overlays.ts'

const FOOT = '<div className="h-10" />'
const IMAGE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='10' height='90'/>`

test('a frame is as high as its card, whatever the card measures itself by', async ({ cards }) => {
  const heights = [
    ['<p className="my-5 h-10">x</p>', 80],
    ['<p className="float-left h-20">x</p>', 80],
    ['<div className="relative h-5"><p className="absolute top-10 h-10">x</p></div>', 80],
    [`<img src="${IMAGE}" />`, 90],
    ['<style>{"html, body { height: 100% } body { margin: 10px }"}</style><p className="h-10">x</p>', 60],
    [`<p className="min-h-screen">x</p>${FOOT}`, FIT_VIEWPORT + 40],
    [`<p style={{ height: 'calc(100dvh + 10px)' }}>x</p>${FOOT}`, FIT_VIEWPORT + 50],
    [`<style>{'@media (min-width: 1px) { p { height: 150vh } }'}</style><p className="a">x</p>`, FIT_VIEWPORT * 1.5],
    [`<p style={{ height: window.innerHeight }}>x</p>${FOOT}`, FIT_VIEWPORT + 40],
    ['<div className="flex h-full flex-col"><p className="flex-1">x</p></div>', FIT_VIEWPORT],
    ['<div className="h-full"><p className="h-[900px]">x</p></div>', 900],
    ['<div className="fixed inset-0">x</div>', FIT_VIEWPORT],
    ['<div className="absolute inset-0">x</div>', FIT_VIEWPORT],
    [
      `${FOOT}<div className="fixed inset-0 pointer-events-none" /><p className="fixed inset-y-0 right-0 w-40 translate-x-full">x</p>`,
      40,
    ],
  ] as const
  for (const [jsx, height] of heights) {
    await alone(cards, card(jsx), frame =>
      expect.poll(() => frameSize(frame), { ...PATIENTLY, message: jsx }).toEqual({ height, hidden: 0 }),
    )
  }
})

test('a frame shrinks, follows a card that is off screen, and waits for a width', async ({ cards }) => {
  const frame = await cards.show(card('<p className="h-96">x</p>'))
  await cards.show(card('<p className="h-10">x</p>'))
  await expect.poll(async () => (await frameSize(frame)).height, PATIENTLY).toBe(40)

  await cards.page.addStyleTag({ content: 'main { margin-top: 9000px !important }' })
  await cards.show(card('<p className="h-20">x</p>'))
  await expect.poll(async () => (await cards.view()).height, PATIENTLY).toBe(80)

  const narrow = await cards.page.addStyleTag({ content: 'iframe { width: 0 !important }' })
  await expect.poll(() => frame.locator('html').evaluate(html => html.clientWidth), PATIENTLY).toBe(0)
  await cards.show(card('<p>one two three four five six</p>'))
  expect((await cards.view()).height).toBe(80)
  await narrow.evaluate(style => style.parentNode!.removeChild(style))
  await expect.poll(async () => (await cards.view()).height, PATIENTLY).toBe(22)
})

test('wide content scrolls sideways, above its scroll bar', async ({ cards }) => {
  const frame = await cards.show(card('<div className="flex h-20 w-[2000px] justify-end"><button>end</button></div>'))
  await expect.poll(() => frameSize(frame), PATIENTLY).toEqual({ height: 80, hidden: 0 })
  await frame.locator('body').hover()
  await cards.page.mouse.wheel(3000, 0)
  await expect
    .poll(() => frame.getByText('end').evaluate(end => end.getBoundingClientRect().right <= innerWidth), PATIENTLY)
    .toBe(true)
})

test('a card that chases its frame is stopped, and one that only grows is not', async ({ cards }) => {
  const chaser = `const sheet = new CSSStyleSheet()
    sheet.replaceSync('p { height: 100vh }')
    document.adoptedStyleSheets = [sheet]`
  await alone(cards, card(`<p className="a">x</p>${FOOT}`, chaser), async frame => {
    await frame.locator('html[data-scrolls]').waitFor()
    await expect.poll(() => frameSize(frame), PATIENTLY).toEqual({ height: FIT_VIEWPORT, hidden: 40 })
  })
  const grower = `<style>{'@keyframes grow { from { height: 0 } } p { height: 900px; animation: grow 0.6s ease-in }'}</style><p className="a">x</p>`
  await alone(cards, card(grower), frame => expect.poll(() => frameSize(frame), PATIENTLY).toEqual({ height: 900, hidden: 0 }))
})

test('a short card makes room for what it opens, and gives it back', async ({ cards }) => {
  for (const [name, jsx] of Object.entries({ ...OVERLAYS, toast: TOAST })) {
    await alone(cards, card(`<div className="h-10">${jsx}</div>`, IMPORTS), async frame => {
      const height = async () => (await frameSize(frame)).height
      await expect.poll(height, { ...PATIENTLY, message: name }).toBe(40)
      await frame.locator('button').click()
      await expect.poll(() => isWhole(frame.locator('#it')), { ...PATIENTLY, message: name }).toBe(true)
      expect(await height(), name).toBeLessThan(450)
      if (name === 'toast') return
      await cards.page.keyboard.press('Escape')
      await expect.poll(height, { ...PATIENTLY, message: name }).toBe(40)
    })
  }
})

test('a short card makes room for what CSS shows on hover', async ({ cards }) => {
  const frame = await cards.show(
    card('<div className="group relative h-10"><p className="absolute top-full hidden h-20 group-hover:block">x</p></div>'),
  )
  await frame.locator('.group').hover()
  await expect.poll(() => frameSize(frame), PATIENTLY).toEqual({ height: 120, hidden: 0 })
})

test('under the fill layout the viewport is the frame, and the card scrolls in it', async ({ cards }) => {
  await cards.show(card(`<p id="full" className="h-full">x</p><p id="half" style={{ height: '50vh' }} />`))
  await cards.page.evaluate(() => {
    const box = document.body.appendChild(document.createElement('section'))
    box.style.cssText = 'position: fixed; inset: 0 0 auto; height: 300px'
    liveUi.card('card').layout.set('fill')
    liveUi.card('card').attach(box)
  })
  const filled = cards.page.locator('section').frameLocator('iframe').frameLocator('iframe')
  await expect.poll(() => frameSize(filled), PATIENTLY).toEqual({ height: 300, hidden: 150 })
  expect(await styleOf(filled.locator('#full'), 'height')).toBe('300px')
})
