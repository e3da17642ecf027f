// The kit and charts in a narrow card, and under a finger.
import type { Locator } from 'playwright-core'
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'
import { alone, card, showGallery } from '../support/looks.ts'

const PHONE = { viewport: { width: 300, height: 800 }, hasTouch: true }
const CHARTS = `import * as R from 'recharts'
import { ChartContainer } from '@/components/ui/chart'
const rows = [{ n: 1 }, { n: 2 }]
const Bars = props => <R.BarChart data={rows} {...props}><R.XAxis /><R.Bar dataKey="n" isAnimationActive={false} /></R.BarChart>`

const sizeOf = (element: Locator) =>
  element.evaluate(node => {
    const { width, height } = node.getBoundingClientRect()
    const { scrollWidth, clientWidth } = document.documentElement
    return { width: Math.round(width), height: Math.round(height), overflow: scrollWidth - clientWidth }
  })

test('a chart fits a narrow card, and keeps its own size in a wide one', async ({ cards }) => {
  const kit = (classes: string) => `<ChartContainer className="${classes}"><Bars /></ChartContainer>`
  // The JSX, then its width and height in a column of 640 px and in one of 240 px.
  const charts = [
    [kit('min-h-[200px] w-full'), [640, 360], [240, 200]],
    [`<div>${kit('h-[300px]')}</div>`, [640, 300], [240, 300]],
    [kit('max-h-[150px]'), [640, 150], [240, 135]],
    [kit('mx-auto aspect-square max-h-[250px]'), [640, 250], [240, 240]],
    [`<div className="flex"><div>${kit('')}</div></div>`, [320, 180], [240, 135]],
    ['<Bars width={500} height={200} />', [500, 200], [240, 200]],
    ['<div className="flex justify-center"><div><Bars width={500} height={200} /></div></div>', [500, 200], [240, 200]],
    ['<R.ResponsiveContainer width={500} height={200}><Bars /></R.ResponsiveContainer>', [500, 200], [240, 200]],
    ['<R.PieChart width={400} height={200}><R.Pie data={rows} dataKey="n" cx={200} /></R.PieChart>', [400, 200], [240, 200]],
    ['<div className="overflow-x-auto"><Bars width={900} height={200} /></div>', [900, 200], [900, 200]],
  ] as const
  for (const [jsx, wide, narrow] of charts) {
    await alone(cards, card(`<div id="column" className="grid w-[640px]">${jsx}</div>`, CHARTS), async frame => {
      const is = ([width, height]: readonly number[]) =>
        expect
          .poll(() => sizeOf(frame.locator('.recharts-wrapper > svg')), { ...PATIENTLY, message: jsx })
          .toEqual({ width, height, overflow: 0 })
      await is(wide)
      await frame.locator('#column').evaluate(column => (column.style.width = '240px'))
      await is(narrow)
    })
  }
})

test('every tab of a long list shows', async ({ openCards }) => {
  const cards = await openCards({ context: { viewport: PHONE.viewport } })
  const list = (classes: string) =>
    `<T.Tabs><T.TabsList className="${classes}">{[...'ABCDEFGHIJ'].map(key => <T.TabsTrigger key={key} value={key}>Chapter {key}</T.TabsTrigger>)}</T.TabsList></T.Tabs>`
  const frame = await cards.show(card(list('') + list('h-9 w-full'), `import * as T from '@/components/ui/tabs'`))
  const hidden = await frame
    .getByRole('tablist')
    .evaluateAll(lists => lists.map(one => one.scrollWidth - one.clientWidth + one.scrollHeight - one.clientHeight))
  expect(hidden).toEqual([0, 0])
})

/** Runs in the frame: the controls under `root` that a touch 19 px from their middle would miss. */
function smallTargets(root: Element): string[] {
  const controls = root.querySelectorAll('button, a[href], input, select, textarea, .kit-slider, [role^=menuitem], [role=option]')
  const isHit = (control: Element, x: number, y: number) => {
    const { left, top, width, height } = control.getBoundingClientRect()
    return control.contains(document.elementFromPoint(left + width / 2 + x, top + height / 2 + y))
  }
  const isLarge = (control: Element) => {
    const { width, height } = control.getBoundingClientRect()
    return Math.min(width, height) >= 39.9 || [-19, 19].every(by => isHit(control, by, 0) && isHit(control, 0, by))
  }
  return Array.from(controls)
    .filter(
      control =>
        control.checkVisibility({ opacityProperty: true }) && !control.matches('[aria-hidden=true]') && !isLarge(control),
    )
    .map(control => control.outerHTML.slice(0, 200))
}

test('every control of the kit takes a touch within 40 px', async ({ openCards }) => {
  const cards = await openCards({ context: { ...PHONE, viewport: { width: 390, height: 800 } } })
  const frame = await showGallery(cards)
  await expect.poll(() => frame.locator('body').evaluate(smallTargets), PATIENTLY).toEqual([])
  expect((await sizeOf(frame.locator('body'))).overflow).toBe(0)
  for (const [opener, role] of [
    [frame.getByRole('button', { name: 'Dialog', exact: true }), 'dialog'],
    [frame.getByRole('button', { name: 'Menu', exact: true }), 'menu'],
    [frame.getByRole('combobox', { name: 'Size' }), 'listbox'],
  ] as const) {
    await opener.tap()
    const opened = frame.locator(`[role=${role}][data-state=open]`)
    await expect.poll(() => opened.evaluate(smallTargets), PATIENTLY).toEqual([])
    await cards.page.keyboard.press('Escape')
    await opened.waitFor({ state: 'detached' })
  }
})
