import { expect } from 'vitest'
import { COLOURS } from '../../src/contract/colours.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import { PAGE_COLOURS, textContrasts } from '../support/contrast.ts'
import { alone, card, colourOf, styleOf } from '../support/looks.ts'

test('the cascade is right though the classes arrive backwards, among stray words', async ({ cards }) => {
  const cases = [
    ['pt-1 py-2 p-4', 'padding-top', '4px'],
    ['sm:p-2 p-8', 'padding-top', '8px'],
    ['@[30rem]:p-3 @[200px]:p-5 @[100rem]:p-6', 'padding-top', '12px'],
    ['border-t-0 border', 'border-top-width', '0px'],
    ['border-t-4 border-2', 'border-top-width', '4px'],
    ['rounded-t-none rounded-lg', 'border-top-left-radius', '0px'],
    ['rounded-tl-sm rounded-t-xl', 'border-top-left-radius', '4px'],
    ['hidden flex', 'display', 'none'],
    ['leading-4 text-lg', 'line-height', '16px'],
    ['text-sm', 'line-height', '22px'],
    ['text-xs', 'line-height', '18px'],
    ['max-w-none prose', 'max-width', 'none'],
    ['max-w-xs container', 'max-width', '320px'],
    ['duration-300 transition', 'transition-duration', '0.3s'],
    ['relative top-1 inset-4', 'top', '4px'],
    ['shrink-0 flex-1', 'flex-shrink', '0'],
    ['gap-x-1 gap-4', 'column-gap', '4px'],
    ['w-2 size-8', 'width', '8px'],
    ['overflow-x-auto overflow-hidden', 'overflow-x', 'auto'],
    ['border-solid border-b-2', 'border-bottom-width', '2px'],
  ] as const
  const stray = `// p-[/*] m-[url(] w-['] [&:nope(]:flex [@media]:flex [color:red;}] bg-[\\] selector-[body]:`
  await cards.stream(card(cases.map(([classes], index) => `<p id="p${index}" className="${classes}">x</p>`).join('\n'), stray), {
    chunk: 7,
  })
  const found = await Promise.all(cases.map(([, property], index) => styleOf(cards.frame().locator(`#p${index}`), property)))
  expect(cases.map(([classes], index) => [classes, found[index]])).toEqual(cases.map(([classes, , value]) => [classes, value]))
})

test("Tailwind 3's habits, run-time classes and a card's own rules", async ({ cards }) => {
  const frame = await cards.show(
    card(`<style>{':root { --spacing: 99px } * { padding: 0 } .own { margin-left: 7px }'}</style>
      <p id="veil" className="bg-black bg-opacity-50 border p-2 own ml-1 before:block">x</p>
      <div className="space-y-2"><label>a</label><input id="field" className="block" /></div>
      <button className={'pl-' + 3 * 3}>b</button>
      <p id="wash" className="bg-gradient-to-r from-accent to-blue-500/50">x</p>
      <input id="range" type="range" className="appearance-none [&::-moz-range-thumb]:size-9 [&::-webkit-slider-thumb]:size-9 [&::-webkit-slider-thumb]:appearance-none" />
      <p id="enter" className="animate-in fade-in duration-[99s]">x</p>
      <div className="prose"><ul><li>x</li></ul></div><ol><li>y</li></ol>`),
  )
  const veil = frame.locator('#veil')
  expect(await colourOf(veil, 'background-color')).toBe('0,0,0,128')
  expect(await colourOf(veil, 'border-top-color')).toBe('0,0,0,26')
  expect([await styleOf(veil, 'padding-left'), await styleOf(veil, 'margin-left')]).toEqual(['8px', '7px'])
  expect(await styleOf(veil, 'content', '::before')).toBe('""')
  expect(await styleOf(frame.locator('#field'), 'margin-top')).toBe('8px')
  expect(await styleOf(frame.locator('button'), 'cursor')).toBe('pointer')
  await expect.poll(() => styleOf(frame.locator('button'), 'padding-left'), PATIENTLY).toBe('36px')
  expect(await styleOf(frame.locator('#wash'), 'background-image')).toMatch(/^linear-gradient\(to right/)
  expect(await styleOf(frame.locator('#range'), 'height')).toBe('36px')
  expect(Number(await styleOf(frame.locator('#enter'), 'opacity'))).toBeLessThan(0.9)
  expect([await styleOf(frame.locator('ul'), 'list-style-type'), await styleOf(frame.locator('ol'), 'list-style-type')]).toEqual([
    'disc',
    'none',
  ])

  await alone(cards, card('<h1>Title</h1><ul><li>a</li></ul><button>Go</button>'), async plain => {
    expect(await styleOf(plain.locator('h1'), 'font-size')).toBe('21px')
    expect(await styleOf(plain.locator('button'), 'border-top-width')).toBe('1px')
  })
})

test("our colours and shadcn's follow the theme, and read in both", async ({ cards }) => {
  const inks = ['accent', 'danger', 'success', 'warn'].map(
    name => `<p className="bg-${name}-soft text-${name}-ink">ink</p><p className="text-${name}-ink">ink</p>`,
  )
  const series = Object.keys(COLOURS)
    .filter(name => name.startsWith('chart-'))
    .map(name => `<p className="text-${name}">series</p>`)
  const frame = await cards.show(
    card(`${inks.join('')}${series.join('')}
      <p className="bg-muted text-muted-foreground">ink</p><p className="bg-primary text-primary-foreground">ink</p>
      <p className="bg-destructive text-destructive-foreground">ink</p>
      <p id="ours" className="bg-accent border-muted mt-1 dark:mt-2" style={{ color: 'hsl(var(--chart-1))', outlineColor: 'var(--chart-2)' }} />`),
  )
  const ours = frame.locator('#ours')
  const EXPECTED = {
    light: ['65,118,230,255', '97,102,107,255', '65,118,230,255', '217,115,13,255'],
    dark: ['122,170,255,255', '207,211,214,255', '103,158,254,255', '247,165,65,255'],
  }
  for (const scheme of ['light', 'dark'] as const) {
    await cards.setTheme(scheme)
    await expect.poll(() => styleOf(ours, 'margin-top'), PATIENTLY).toBe(scheme === 'dark' ? '8px' : '4px')
    const properties = ['background-color', 'border-top-color', 'color', 'outline-color']
    expect(await Promise.all(properties.map(property => colourOf(ours, property)))).toEqual(EXPECTED[scheme])
    const texts = await frame.locator('body').evaluate(textContrasts, PAGE_COLOURS[scheme])
    expect(texts.filter(({ text, ratio }) => ratio < (text === 'ink' ? 4.5 : 3))).toEqual([])
  }

  await alone(cards, card('<i id="dot" className="block size-2 bg-muted" />'), async dot => {
    expect(await colourOf(dot.locator('#dot'), 'background-color')).toBe('207,211,214,255')
  })
})

test('the page shows through a card in both themes, also at the corners of a white one', async ({ cards }) => {
  await cards.show(card('<p className="h-24 text-label" />'), 'complete', 'bare')
  await cards.show(card('<p className="h-24 text-gray-800">x</p>'), 'complete', 'white')
  await cards.page.addStyleTag({ content: 'html, body { background: #f0f !important } main { padding-top: 20px }' })
  for (const scheme of ['dark', 'light'] as const) {
    await cards.setTheme(scheme)
    await expect.poll(() => styleOf(cards.frame('white').locator('html'), 'color-scheme'), PATIENTLY).toBe(scheme)
    const pixel = (x: number, y: number) => cards.page.screenshot({ clip: { x, y, width: 1, height: 1 } })
    const page = await pixel(0, 0)
    for (const id of ['bare', 'white']) {
      const corner = async () => {
        const { x, y } = (await cards.frame(id).locator('body').boundingBox())!
        return (await pixel(x, y)).equals(page)
      }
      await expect.poll(corner, PATIENTLY).toBe(true)
    }
  }
})

test('every kind of card is readable in the dark theme, and only those for a white page get one', async ({ openCards }) => {
  const cards = await openCards({ context: { colorScheme: 'dark' } })
  const kinds = [
    ['<p className="text-gray-800">x</p>', true],
    ['<p className="bg-white transition-colors">x</p>', true],
    ['<p style={{ color: "#333" }}>x</p>', true],
    ['<style>{".a { background: linear-gradient(#fff, #eef) }"}</style><p className="a">x</p>', true],
    ['<p className="hover:bg-gray-100">x</p>', true],
    ['<p>x</p><svg><line x2="9" stroke="#000" /></svg>', true],
    ['<p>x <button className="bg-blue-600 text-white">y</button></p>', false],
    ['<p className="bg-gray-900 text-gray-100">x</p>', false],
    ['<p className="text-gray-200">Dark</p><button className="bg-white text-black">Start game</button>', false],
    ['<p className="text-gray-50">Dark</p><p className="bg-white text-black">y</p>', false],
    ['<p className="bg-white text-gray-900 dark:bg-gray-900 dark:text-white">x</p>', false],
    ['<p className="bg-layer text-muted">x <b className="bg-accent text-on-accent">y</b></p>', false],
    ['<p className="bg-layer">x <b className="bg-amber-100">y</b> <i className="text-gray-800">z</i></p>', false],
  ] as const
  for (const [jsx, isWhite] of kinds) {
    await alone(cards, card(jsx), async frame => {
      const body = frame.locator('body')
      const worst = async () => Math.min(...(await body.evaluate(textContrasts, PAGE_COLOURS.dark)).map(({ ratio }) => ratio))
      await expect.poll(worst, { ...PATIENTLY, message: jsx }).toBeGreaterThan(4.5)
      expect(await colourOf(body, 'background-color'), jsx).toBe(isWhite ? '255,255,255,255' : '0,0,0,0')
    })
  }
})

test('a mend follows its ground, and a white page neither flickers while streaming nor outlasts the dark theme', async ({
  openCards,
}) => {
  const cards = await openCards({ context: { colorScheme: 'dark' } })
  const toggle = `import { useState } from 'react'
  export default function Card() {
    const [on, set] = useState(true)
    return <button className={on ? 'bg-white' : 'bg-layer'} onClick={() => set(!on)}><b>x</b></button>
  }`
  await alone(cards, toggle, async frame => {
    await expect.poll(() => colourOf(frame.locator('b'), 'color'), PATIENTLY).toBe('15,17,21,255')
    await frame.locator('button').click()
    await expect.poll(() => colourOf(frame.locator('b'), 'color'), PATIENTLY).toBe('249,250,251,255')
  })

  const rows = '<p className="text-gray-700">row</p><button className="bg-blue-600 text-white transition">go</button>\n'.repeat(
    12,
  )
  const source = card(`<div className="bg-gray-50 p-4"><h1>Title</h1>\n${rows}</div>`)
  const from = source.indexOf('</h1>')
  const frame = await cards.show(source.slice(0, from), 'streaming')
  await frame.getByText('Title').waitFor()
  const html = frame.locator('html')
  const changes = await html.evaluateHandle(element => {
    const seen = [element.hasAttribute('data-white-page')]
    new MutationObserver(() => seen.push(element.hasAttribute('data-white-page'))).observe(element, {
      attributeFilter: ['data-white-page'],
    })
    return seen
  })
  await cards.stream(source, { from })
  expect(await changes.jsonValue()).toEqual([true])
  await cards.setTheme('light')
  await expect.poll(() => colourOf(frame.locator('body'), 'background-color'), PATIENTLY).toBe('0,0,0,0')
})

test('a white box in a card that follows the dark theme has the light theme inside it, for as long as it is white', async ({
  openCards,
}) => {
  const cards = await openCards({ context: { colorScheme: 'dark' } })
  const frame = await cards.show(`import { BarChart, XAxis } from 'recharts'
    export default function Card() {
      const [isWhite, setWhite] = useState(true)
      return <><p id="outside" className="text-muted" onClick={() => setWhite(false)}>a</p>
        <div id="inverse" className="bg-label"><b className="text-page">b</b></div>
        <div className={isWhite ? 'bg-gray-50' : 'bg-layer'}><p id="inside" className="text-muted">c</p><input className="border" />
          <BarChart width={200} height={80} data={[{ x: 'd' }]}><XAxis dataKey="x" /></BarChart></div></>
    }`)
  const colours = () =>
    Promise.all([
      colourOf(frame.locator('#inside'), 'color'),
      colourOf(frame.locator('tspan').first(), 'fill'),
      colourOf(frame.locator('input'), 'border-top-color').then(colour => colour.split(',')[0]),
    ])
  const [darkMuted, lightMuted] = ['207,211,214,255', '97,102,107,255']
  await expect.poll(colours, PATIENTLY).toEqual([lightMuted, lightMuted, '0'])
  expect(await colourOf(frame.locator('#outside'), 'color')).toBe(darkMuted)
  expect(await colourOf(frame.locator('#inverse'), 'background-color')).toBe('249,250,251,255')
  await frame.locator('#outside').click()
  await expect.poll(colours, PATIENTLY).toEqual([darkMuted, darkMuted, '255'])
})
