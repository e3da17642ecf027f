// What a card opens can be reached, wherever the card is in the chat.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { chatPosition, covered, drawn, layOutAsChat, scrollToEdge, tap } from '../support/chat.ts'
import { alone, card, frameSize } from '../support/looks.ts'
import { IMPORTS, OVERLAYS, TOAST } from '../support/overlays.ts'

const { absolute, ...FLOATING } = OVERLAYS
const sheet = (side: string) =>
  `<W.Drawer direction="${side}"><W.DrawerTrigger>open</W.DrawerTrigger><W.DrawerContent><W.DrawerTitle id="it" className="h-60">x</W.DrawerTitle></W.DrawerContent></W.Drawer>`
const KINDS = {
  ...FLOATING,
  toast: TOAST,
  popover:
    '<P.Popover><P.PopoverTrigger>open</P.PopoverTrigger><P.PopoverContent id="it" className="h-60">x</P.PopoverContent></P.Popover>',
  drawer: sheet('bottom'),
  sheet: sheet('right'),
  banner: '<Own><p id="it" className="fixed top-4 right-4 h-20">x</p></Own>',
  palette: '<Own><p id="it" className="fixed top-[20%] h-60">x</p></Own>',
  native: '<button onClick={() => window.it.showModal()}>open</button><dialog id="it" className="h-60"><input /></dialog>',
}
/** The padding around the button, and the edge of the chat that it is scrolled to. */
const PLACES = {
  'the end of a tall card shows': ['pt-[2000px]', 'top'],
  'the middle of a tall card shows': ['pt-[1200px] pb-[4000px]', 'bottom'],
  'a short card is just over the composer': ['', 'bottom'],
} as const

for (const [place, [padding, edge]] of Object.entries(PLACES)) {
  test(`every kind of overlay opens in view when ${place}`, async ({ cards }) => {
    await layOutAsChat(cards.page)
    for (const [name, jsx] of Object.entries(KINDS)) {
      await cards.page.locator('main').evaluate(main => main.scrollTo(0, 800))
      await alone(cards, card(`<div className="${padding}">${jsx}</div>`, IMPORTS), async frame => {
        await expect.poll(async () => (await frameSize(frame)).hidden, PATIENTLY).toBe(0)
        await scrollToEdge(frame.locator('button'), edge)
        const before = await chatPosition(cards.page)
        await tap(frame.locator('button'))
        await expect.poll(() => covered(frame.locator('#it')), { ...PATIENTLY, message: name }).toBe(0)
        // With room in view, only Headless UI's menu, which cannot be flipped, needs the chat to move.
        if (place.includes('middle') && name !== 'headless') expect(await chatPosition(cards.page), name).toBe(before)
      })
    }
  })
}

test('an overlay that is taller than the view scrolls within it, and a dialog follows the view', async ({ cards }) => {
  await cards.page.setViewportSize({ width: 720, height: 560 })
  await layOutAsChat(cards.page)
  const long = '<p id="first">a</p><p className="h-[450px]" /><p id="last">z</p>'
  for (const jsx of [
    `<D.Dialog><D.DialogTrigger>open</D.DialogTrigger><D.DialogContent>${long}</D.DialogContent></D.Dialog>`,
    `<Own><div className="fixed inset-0 flex items-center justify-center"><div>${long}</div></div></Own>`,
    `<P.Popover><P.PopoverTrigger>open</P.PopoverTrigger><P.PopoverContent>${long}</P.PopoverContent></P.Popover>`,
  ]) {
    await cards.page.locator('main').evaluate(main => main.scrollTo(0, 800))
    await alone(cards, card(`<div className="py-[1000px]">${jsx}</div>`, IMPORTS), async frame => {
      await expect.poll(async () => (await frameSize(frame)).hidden, PATIENTLY).toBe(0)
      await scrollToEdge(frame.locator('button'), 'bottom')
      await tap(frame.locator('button'))
      const coveredAt = (id: string) => async () => {
        await frame.locator(id).evaluate(line => line.scrollIntoView({ block: 'nearest' }))
        return covered(frame.locator(id))
      }
      for (const id of ['#first', '#last']) await expect.poll(coveredAt(id), { ...PATIENTLY, message: jsx }).toBe(0)
      if (jsx.includes('Popover')) return
      await cards.page.locator('main').evaluate(main => main.scrollBy(0, 500))
      await expect.poll(() => covered(frame.locator('#last')), { ...PATIENTLY, message: jsx }).toBe(0)
    })
  }
})

test('a menu that the chat scrolls under a held button chooses nothing', async ({ cards }) => {
  await layOutAsChat(cards.page)
  await cards.page.locator('main').evaluate(main => main.scrollTo(0, 800))
  const frame = await cards.show(card(OVERLAYS.menu, IMPORTS))
  await scrollToEdge(frame.locator('button'), 'bottom')
  await frame.locator('button').hover()
  await cards.page.mouse.down()
  await expect.poll(() => covered(frame.locator('#it')), PATIENTLY).toBe(0)
  await cards.page.mouse.up()
  await drawn(frame.locator('body'))
  expect(await frame.getByRole('menuitem').count()).toBe(6)
  await frame.getByText('two').click()
  await frame.getByRole('menu').waitFor({ state: 'detached' })
})
