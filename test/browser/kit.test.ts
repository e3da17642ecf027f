import { readdirSync } from 'node:fs'
import { expect } from 'vitest'
import { KIT_COMPONENTS } from '../../src/contract/libraries.ts'
import { violations } from '../support/axe.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { PAGE_COLOURS } from '../support/contrast.ts'
import { card, colourOf, showGallery, styleOf } from '../support/looks.ts'

const OPENERS = { Dialog: 'dialog', Question: 'alertdialog', Sheet: 'dialog', Popover: 'dialog', Menu: 'menu' } as const

test('every module of the kit is in the table, and loads', async ({ cards }) => {
  const files = readdirSync('src/frame/kit').filter(name => name.endsWith('.tsx'))
  expect(KIT_COMPONENTS.map(name => `${name}.tsx`).toSorted()).toEqual(files.toSorted())
  const imports = KIT_COMPONENTS.map((name, index) => `import * as m${index} from '@/components/ui/${name}'`).join('\n')
  const loaded = `[${KIT_COMPONENTS.map((_, index) => `m${index}`)}].filter(module => Object.keys(module).length > 0).length`
  const frame = await cards.show(card(`<p>{${loaded}}</p>`, imports))
  expect(await frame.locator('p').innerText()).toBe(String(files.length))
})

test('the gallery passes axe in both themes, open and closed, and fits a narrow card', async ({ cards }) => {
  const frame = await showGallery(cards)
  expect(await colourOf(frame.locator('.recharts-surface tspan').first(), 'fill')).toBe('97,102,107,255')
  for (const scheme of ['dark', 'light'] as const) {
    await cards.setTheme(scheme)
    await expect.poll(() => styleOf(frame.locator('body'), 'color-scheme'), PATIENTLY).toBe(scheme)
    expect(await violations(frame, PAGE_COLOURS[scheme])).toEqual([])
    for (const [name, role] of Object.entries(OPENERS)) {
      await frame.getByRole('button', { name, exact: true }).click()
      expect(await violations(frame, PAGE_COLOURS[scheme], `[role=${role}]`)).toEqual([])
      await cards.page.keyboard.press('Escape')
      await frame.getByRole(role).waitFor({ state: 'detached' })
    }
  }
  await cards.page.setViewportSize({ width: 340, height: 900 })
  const fitsNarrow = () =>
    frame.locator('html').evaluate(html => html.clientWidth <= 340 && html.scrollWidth === html.clientWidth)
  await expect.poll(fitsNarrow, PATIENTLY).toBe(true)
  expect(cards.errors).toEqual([])
})

test('the kit works by keyboard', async ({ cards }) => {
  const frame = await showGallery(cards)
  const { keyboard } = cards.page
  const lastIs = (text: string) => expect.poll(() => frame.locator('output').innerText(), PATIENTLY).toBe(text)
  const focusIs = (text: string) => expect.poll(() => frame.locator(':focus').innerText(), PATIENTLY).toContain(text)

  const name = frame.getByLabel('Name', { exact: true })
  await name.press('Enter')
  await frame.getByText('A name is needed').waitFor()
  expect(await name.getAttribute('aria-invalid')).toBe('true')
  await name.fill('Ada')
  await name.press('Enter')
  await lastIs('Ada')

  for (const [key, text, value] of [
    ['End', 'Large cup', 'large'],
    ['Home', 'Any', 'any'],
  ] as const) {
    await frame.getByRole('combobox', { name: 'Size' }).press('Enter')
    await frame.locator('[role=option]:focus').waitFor()
    await keyboard.press(key)
    await focusIs(text)
    await keyboard.press('Enter')
    await lastIs(value)
  }

  await frame.getByRole('slider', { name: 'Sugar' }).press('ArrowRight')
  await lastIs('sugar 41')

  const search = frame.getByPlaceholder('Find a drink')
  await search.fill('cha')
  await frame.getByRole('option', { name: 'Latte' }).waitFor({ state: 'detached' })
  await search.press('ArrowDown')
  await search.press('Enter')
  await lastIs('Matcha')
  await search.fill('soup')
  await frame.getByText('No drink').waitFor()

  await frame.getByRole('button', { name: /February 6, 2024/ }).press('Enter')
  for (const key of ['PageDown', 'ArrowRight', 'Enter']) await keyboard.press(key)
  await frame.getByRole('button', { name: /March 7, 2024, selected/ }).waitFor()

  const handle = frame.getByRole('separator', { name: 'Resize' })
  for (const key of ['ArrowLeft', 'ArrowLeft']) await handle.press(key)
  expect(await handle.getAttribute('aria-valuenow')).toBe('35')

  await frame.getByRole('button', { name: 'Next slide' }).press('Enter')
  await frame.getByRole('button', { name: 'Next slide', disabled: true }).waitFor()

  await frame.getByRole('button', { name: 'Add' }).focus()
  await frame.getByRole('tooltip').waitFor({ state: 'attached' })
  await frame.getByRole('button', { name: 'Toast' }).press('Enter')
  await frame.getByText('Your order is in.').waitFor()

  const bars = frame.locator('.recharts-bar-rectangle path')
  expect([await colourOf(bars.first(), 'fill'), await colourOf(bars.last(), 'fill')]).toEqual([
    '65,118,230,255',
    '217,115,13,255',
  ])
  await bars.first().hover()
  await expect
    .poll(() => frame.locator('.recharts-tooltip-wrapper').innerText(), PATIENTLY)
    .toMatch(/Jan\s+Tea\s+186\s+Coffee\s+80/)
  await frame.getByRole('tab', { name: 'Chart' }).press('ArrowRight')
  await frame.getByText('Nobody is waiting.').waitFor()
  expect((await cards.view()).fault).toBeUndefined()
})

test("a card's classes override the kit's in every state, and its blanket rules do not", async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<style>{'* { padding: 0 } button { background: red }'}</style>
      <Button size="icon" variant="outline" className="h-20 w-24 p-5 bg-[#010203]"><svg className="size-8" /></Button>
      <Button asChild><a href="#">link</a></Button>`,
      `import { Button } from '@/components/ui/button'`,
    ),
  )
  const button = frame.getByRole('button')
  await button.hover()
  await button.evaluate(node => Promise.allSettled(node.getAnimations().map(one => one.finished)))
  expect(await colourOf(button, 'background-color')).toBe('1,2,3,255')
  expect(await Promise.all(['height', 'width', 'padding-left'].map(name => styleOf(button, name)))).toEqual([
    '80px',
    '96px',
    '20px',
  ])
  expect(await styleOf(button.locator('svg'), 'width')).toBe('32px')
  expect(await styleOf(frame.getByRole('link'), 'padding-left')).toBe('14px')
})

const imports = (name: string, names: string) => `import { ${names} } from '@/components/ui/${name}'\n`
const SHOW = `const show = value => { document.querySelector('output').textContent = String(value) }`

test('a calendar takes the props of react-day-picker 8, and opens at its selection', async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<output /><Calendar mode="single" selected={new Date(2020, 5, 15)} onSelect={day => show(day.getDate())} initialFocus
        fromDate={new Date(2020, 5, 10)} toYear={2021} captionLayout="dropdown-buttons" classNames={{ day_selected: 'chosen' }} />`,
      imports('calendar', 'Calendar') + SHOW,
    ),
  )
  expect(await frame.locator('.chosen').innerText()).toBe('15')
  expect(await frame.getByRole('combobox', { name: /year/i }).locator('option').allInnerTexts()).toEqual(['2020', '2021'])
  expect(await frame.getByRole('button', { name: /June 9,/ }).isDisabled()).toBe(true)
  expect(await frame.getByRole('button', { name: /previous month/i }).isDisabled()).toBe(true)
  await frame.getByRole('button', { name: /June 10,/ }).click()
  expect(await frame.locator('output').innerText()).toBe('10')
})

test('a command works with no list, with equal texts, and with ids for values', async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<output /><Command><CommandInput placeholder="Find" /><CommandGroup>
        <CommandItem onSelect={() => show('first')}>Open</CommandItem><CommandItem onClick={() => show('second')}>Open</CommandItem>
        <CommandItem value={7} onSelect={id => show(id + 1)}>Green tea</CommandItem></CommandGroup></Command>`,
      imports('command', 'Command, CommandInput, CommandGroup, CommandItem') + SHOW,
    ),
  )
  const search = frame.getByRole('combobox', { name: 'Find' })
  for (const key of ['ArrowDown', 'Enter']) await search.press(key)
  expect(await frame.locator('output').innerText()).toBe('second')
  await search.fill('tea green')
  await frame.getByRole('option', { name: 'Green tea', selected: true }).waitFor()
  await search.press('Enter')
  expect(await frame.locator('output').innerText()).toBe('8')
})

test('panels take percentages and the callbacks of version 2, and keep a height from their classes or content', async ({
  cards,
}) => {
  const frame = await cards.stream(
    card(
      `<output /><Group direction="horizontal" className="h-24" onLayout={sizes => show(sizes.map(Math.round))}>
        <Panel defaultSize={25} collapsible minSize={20} ref={panel => { window.panel = panel }}>a</Panel><Handle /><Panel>b</Panel></Group>
      <Group direction="vertical"><Panel><p>above</p></Panel><Handle /><Panel><p>below</p></Panel></Group>`,
      imports('resizable', 'ResizablePanelGroup as Group, ResizablePanel as Panel, ResizableHandle as Handle') + SHOW,
    ),
  )
  await expect.poll(() => frame.locator('output').innerText(), PATIENTLY).toBe('25,75')
  expect(await styleOf(frame.locator('[data-group]').first(), 'height')).toBe('96px')
  expect(Number.parseFloat(await styleOf(frame.locator('[data-group]').last(), 'height'))).toBeGreaterThan(40)
  await frame.locator('body').evaluate(() => Reflect.get(window, 'panel').collapse())
  await expect.poll(() => frame.locator('output').innerText(), PATIENTLY).toBe('0,100')
})

test("a carousel gives Embla's API, and tabs with no panels pass axe", async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<output /><Carousel opts={{ startIndex: 1 }} setApi={api => api.on('select', () => show(api.selectedScrollSnap()))}>
        <CarouselContent>{[0, 1, 2].map(n => <CarouselItem key={n}>{n}</CarouselItem>)}</CarouselContent></Carousel>
      <Tabs defaultValue="a"><TabsList><TabsTrigger value="a">A</TabsTrigger><TabsTrigger value="b">B</TabsTrigger></TabsList></Tabs>`,
      imports('carousel', 'Carousel, CarouselContent, CarouselItem') + imports('tabs', 'Tabs, TabsList, TabsTrigger') + SHOW,
    ),
  )
  await frame.locator('.kit-carousel-viewport').press('ArrowRight')
  expect(await frame.locator('output').innerText()).toBe('2')
  expect(await violations(frame, PAGE_COLOURS.light)).toEqual([])
})
