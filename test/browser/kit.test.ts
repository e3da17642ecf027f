import { readdirSync, readFileSync } from 'node:fs'
import axe from 'axe-core'
import type { FrameLocator } from 'playwright-core'
import { expect } from 'vitest'
import { KIT_COMPONENTS } from '../../src/contract/libraries.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { PAGE_COLOURS } from '../support/contrast.ts'
import { card, colourOf, styleOf } from '../support/looks.ts'

const GALLERY = readFileSync('test/fixtures/looks/gallery.tsx', 'utf8')
const OPENERS = { Dialog: 'dialog', Question: 'alertdialog', Sheet: 'dialog', Popover: 'dialog', Menu: 'menu' } as const

/** Landmarks, a title and a first heading are the host page's business. */
const violations = (frame: FrameLocator, ground: string, within = 'body') =>
  frame.locator(within).evaluate(async (element, page) => {
    document.body.style.background = page
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(one => one.effect?.getTiming().iterations === 1)
        .map(one => one.finished),
    )
    const rules = { region: { enabled: false } }
    const result = await (window as unknown as { axe: typeof axe }).axe.run(element, { rules, iframes: false })
    return result.violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 160)}`))
  }, ground)

test('every module of the kit is in the table, and loads', async ({ cards }) => {
  const files = readdirSync('src/frame/kit').filter(name => name.endsWith('.tsx'))
  expect(KIT_COMPONENTS.map(name => `${name}.tsx`).toSorted()).toEqual(files.toSorted())
  const imports = KIT_COMPONENTS.map((name, index) => `import * as m${index} from '@/components/ui/${name}'`).join('\n')
  const loaded = `[${KIT_COMPONENTS.map((_, index) => `m${index}`)}].filter(module => Object.keys(module).length > 0).length`
  const frame = await cards.show(card(`<p>{${loaded}}</p>`, imports))
  expect(await frame.locator('p').innerText()).toBe(String(files.length))
})

test('the gallery passes axe in both themes, open and closed, and fits a narrow card', async ({ cards }) => {
  const frame = await cards.show(GALLERY)
  await frame.locator('.recharts-bar-rectangle').first().waitFor()
  expect(await colourOf(frame.locator('.recharts-surface tspan').first(), 'fill')).toBe('97,102,107,255')
  await frame.locator('body').evaluate((_, source) => void Function(source)(), axe.source)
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
  const frame = await cards.show(GALLERY)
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
  await search.press('ArrowDown')
  await search.press('Enter')
  await lastIs('Matcha')
  await search.fill('soup')
  await frame.getByText('No drink').waitFor()

  await frame.getByRole('button', { name: /February 6, 2024/ }).press('Enter')
  for (const key of ['PageDown', 'ArrowRight', 'Enter']) await keyboard.press(key)
  await frame.getByRole('button', { name: /March 6, 2024/, pressed: true }).waitFor()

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
