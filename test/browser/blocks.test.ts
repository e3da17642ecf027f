import { readFileSync } from 'node:fs'
import type { Locator } from 'playwright-core'
import { expect } from 'vitest'
import { BLOCKS } from '../../src/contract/blocks.ts'
import { PATIENTLY, test } from '../support/browser.ts'

const GALLERY = readFileSync('examples/blocks-gallery.tsx', 'utf8')

/** A card whose `<output>` lists what `log` was given, as JSON. */
const card = (jsx: string, hooks = '') => `import { ${BLOCKS.map(({ name }) => name)} } from '$dsh/ui'
export default function Card() {
  const [logged, setLogged] = useState([])
  const log = (...values) => setLogged(all => [...all, ...values])
  ${hooks}
  return <><output>{JSON.stringify(logged)}</output>${jsx}</>
}`
const logged = frame => expect.poll(async () => JSON.parse(await frame.locator('output').innerText()), PATIENTLY)
const texts = (locator: Locator) => expect.poll(() => locator.allTextContents(), PATIENTLY)
const button = (frame, name: string) => frame.getByRole('button', { name, exact: true })

test('the gallery has every block, keeps what was typed while it streams, and has 40 px targets on a phone', async ({
  openCards,
}) => {
  for (const { name } of BLOCKS) expect(GALLERY).toMatch(new RegExp(`<${name}\\s`))
  const cards = await openCards({ context: { viewport: { width: 320, height: 700 }, hasTouch: true } })
  const from = GALLERY.indexOf('<Choice')
  const frame = await cards.show(GALLERY.slice(0, from), 'streaming')
  await frame.getByLabel('Price of a cup').fill('4.')
  await cards.stream(GALLERY, { from, chunk: 200, every: 30 })
  await frame.locator('svg.mermaid').waitFor()
  expect(await frame.getByLabel('Price of a cup').inputValue()).toBe('4.')
  const small = await frame.locator('body').evaluate(body =>
    Array.from(body.querySelectorAll('button, input')).flatMap(control => {
      const { width, height } = (control.closest('label') ?? control).getBoundingClientRect()
      return Math.min(width, height) < 40 ? [control.outerHTML] : []
    }),
  )
  expect(small).toEqual([])
  expect(await frame.locator('html').evaluate(html => html.scrollWidth)).toBeLessThanOrEqual(320)

  const handle = button(frame, 'Move Tea')
  await frame.locator('.recharts-surface').waitFor()
  await handle.hover()
  const { x, y } = await handle.boundingBox()
  const touch = await cards.page.context().newCDPSession(cards.page)
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 20, y: y + 20 }] })
  await frame.getByText('Tea, position 1 of 3.').waitFor({ state: 'attached' })
  for (const down of [24, 48])
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: x + 20, y: y + down }] })
  await frame.getByText('Tea, position 2 of 3.').waitFor({ state: 'attached' })
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  await texts(frame.locator('.ui-sortable li')).toEqual(['Coffee', 'Tea', 'Cocoa'])
  expect([(await cards.view()).fault, cards.errors]).toEqual([undefined, []])
})

test('fields give only valid numbers, whatever is typed or composed', async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<NumberField label="Age" value={n} min={10} max={99} onChange={next => { setN(next); log(next) }} />
      <SliderField label="Rate" defaultValue={0.05} max={0.2} format="percent" onChange={log} />`,
      'const [n, setN] = useState(30)',
    ),
  )
  const age = frame.getByLabel('Age')
  await age.fill('')
  await age.pressSequentially('15.')
  expect(await age.inputValue()).toBe('15.')
  await age.fill('500')
  await frame.getByText('At most 99').waitFor()
  await age.press('Enter')
  await age.fill('many')
  await age.blur()
  expect(await age.inputValue()).toBe('99')
  await age.press('ArrowDown')
  await age.fill('')
  const ime = await cards.page.context().newCDPSession(cards.page)
  await ime.send('Input.imeSetComposition', { text: '４４', selectionStart: 2, selectionEnd: 2 })
  await ime.send('Input.insertText', { text: '４２' })
  await frame.getByRole('slider', { name: 'Rate' }).press('ArrowRight')
  await frame.getByLabel('Rate, number').fill('7.1')
  await logged(frame).toEqual([15, 99, 98, 42, 0.06, 0.071])
})

test('a choice sends once, and a quiz in steps keeps its answers', async ({ cards }) => {
  const frame = await cards.show(
    card(
      `<Choice send options={['Yes', 'No']} /><Choice multiple send options={['Milk', 'Sugar']} />
      <Steps play={50} steps={[{ label: '2 + 2', options: [3, 4], answer: 4 }, { label: 'Red?', options: ['Sky', 'Rose'], answer: 1 }, { label: 'End' }]}>
        {question => <Choice {...question} onChange={log} />}</Steps>`,
    ),
  )
  await button(frame, 'Yes').dblclick()
  for (const name of ['Sugar', 'Milk']) await frame.getByRole('checkbox', { name }).check()
  await button(frame, 'Send').click()
  await expect.poll(() => cards.page.evaluate(() => liveUi.messages), PATIENTLY).toEqual(['Yes', 'Milk, Sugar'])

  await button(frame, '3').click()
  await frame.getByRole('button', { name: /^4/ }).click({ force: true })
  await cards.page.keyboard.press('ArrowRight')
  await button(frame, 'Rose').click()
  await frame.getByText('Correct.').waitFor()
  await button(frame, 'Back').click()
  await frame.getByText('Not quite.').waitFor()
  await logged(frame).toEqual([3, false, 'Rose', true])
  await button(frame, 'Play').click()
  await frame.getByText('3 / 3').waitFor()
  await button(frame, 'Play').waitFor()
})

test('a table of 100,000 rows sorts, filters, selects, copies and downloads', async ({ openCards }) => {
  const cards = await openCards({ context: { permissions: ['clipboard-read', 'clipboard-write'] } })
  const frame = await cards.show(
    card(
      `<DataTable rows={{ rows: rows.filter(Boolean), columns: ['n', 'name'] }} onSelect={picked => log(picked.length)} />
      <DataTable rows={[]} loading /><DataTable rows={[]} error={new Error('No such file')} />`,
      `const [rows] = useState(() => Array.from({ length: 1e5 }, (_, n) => ({ n, name: n === 77777 ? '=Zoë' : 'item' })))`,
    ),
  )
  await frame.getByText('Loading…').waitFor()
  expect(await frame.getByRole('alert').innerText()).toBe('No such file')
  const firsts = frame.locator('tbody tr[aria-rowindex] td:nth-child(2)')
  await frame.locator('.ui-grid').evaluate(grid => grid.scrollTo(0, grid.scrollHeight))
  await texts(firsts.last()).toEqual(['99,999'])
  expect(await firsts.count()).toBeLessThan(60)
  await button(frame, 'n').dblclick()
  await texts(firsts.first()).toEqual(['99,999'])
  await frame.getByLabel('Select row 1', { exact: true }).click()
  await frame.getByLabel('Select row 3', { exact: true }).click({ modifiers: ['Shift'] })
  await logged(frame).toEqual([1, 3])
  await button(frame, 'Copy').click()
  await button(frame, 'Copied').waitFor()
  expect(await cards.page.evaluate(() => navigator.clipboard.readText())).toBe('n\tname\n99999\titem\n99998\titem\n99997\titem')
  await frame.getByLabel('Filter rows').fill('zoe')
  await frame.getByText('1 of 100,000 rows').waitFor()
  const [download] = await Promise.all([cards.page.waitForEvent('download'), button(frame, 'Download CSV').click()])
  expect(readFileSync(await download.path(), 'utf8')).toBe("\ufeffn,name\r\n77777,'=Zoë\r\n")
})

test('a chart has a tooltip, a text alternative and clicks, and names a wrong column', async ({ cards }) => {
  const data = `data={[{ region: 'North', revenue: 1200 }, { region: 'South', revenue: 800 }]}`
  const frame = await cards.show(
    card(`<Chart type="bar" ${data} x="region" y="revenue" unit="$" onSelect={log} /><Chart ${data} y="profit" />`),
  )
  const chart = frame.getByRole('figure', { name: 'Bar chart: revenue by region' })
  await texts(chart.getByRole('row')).toEqual(['regionrevenue', 'North$1,200', 'South$800'])
  const bar = chart.locator('.recharts-bar-rectangle path').last()
  await bar.hover()
  await texts(chart.locator('.ui-chart-tip')).toEqual(['Southrevenue$800'])
  await bar.click()
  await logged(frame).toEqual([{ region: 'South', revenue: 800 }])
  expect(await frame.getByRole('alert').innerText()).toBe('The data has no column “profit”. It has: region, revenue.')
})

test('a diagram keeps its last good drawing, and its text stays text', async ({ cards }) => {
  const frame = await cards.show(
    card(
      '<textarea onChange={event => setText(event.target.value)} /><Diagram source={text} />',
      'const [text, setText] = useState("")',
    ),
  )
  const type = (text: string) => frame.locator('textarea').fill(text)
  await type('```mermaid\nflowchart LR\n A[One] --> B[Two]\n B --> C[Thr')
  await texts(frame.locator('svg.mermaid text')).toEqual(['One', 'Two'])
  const light = await frame.locator('svg.mermaid').getAttribute('style')
  await cards.setTheme('dark')
  await expect.poll(() => frame.locator('svg.mermaid').getAttribute('style'), PATIENTLY).not.toBe(light)
  await type('flowchart LR\n A[One')
  await frame.getByText('The diagram could not be drawn. Line 2').waitFor()
  await texts(frame.locator('svg.mermaid text')).toEqual(['One', 'Two'])
  await type(
    `%%{init: {"securityLevel": "loose"}}%%\nflowchart LR\n A["<img src=x onerror=alert(1)>Hi"]\n click A "javascript:alert(1)"`,
  )
  await frame.getByRole('alert').waitFor({ state: 'detached' })
  expect(await frame.locator('svg.mermaid').locator('img, [onerror], [href^=javascript]').count()).toBe(0)
})

test('a list sorts by keys and by mouse, and a drop is checked like a pick', async ({ cards }) => {
  const frame = await cards.show(
    card(
      '<Sortable items={items} onChange={setItems} /><FileDrop accept=".csv" maxSize={10} onText={text => log(text)} />',
      `const [items, setItems] = useState([{ name: 'a' }, { name: 'b' }, { name: 'c' }])`,
    ),
  )
  const announced = (text: string) => frame.getByText(text).waitFor({ state: 'attached' })
  await button(frame, 'Move a').press('Space')
  await announced('a, position 1 of 3.')
  await cards.page.keyboard.press('ArrowDown')
  await announced('a, position 2 of 3.')
  await cards.page.keyboard.press('Space')
  await texts(frame.locator('li')).toEqual(['b', 'a', 'c'])
  await frame.locator('li').last().hover()
  await cards.page.mouse.down()
  await cards.page.mouse.move(200, (await frame.locator('li').first().boundingBox()).y + 5, { steps: 6 })
  await announced('c, position 1 of 3.')
  await cards.page.mouse.up()
  await texts(frame.locator('li')).toEqual(['c', 'b', 'a'])

  const drop = (name: string, text: string) =>
    frame.locator('.ui-drop').evaluate(
      (zone, file) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([file.text], file.name))
        zone.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
      },
      { name, text },
    )
  await drop('a.png', 'x')
  await frame.getByText('a.png is not a file of this kind').waitFor()
  await drop('a.csv', 'x'.repeat(11))
  await frame.getByText('a.csv is larger than 10').waitFor()
  await drop('B.CSV', 'dropped')
  await frame
    .locator('input[type=file]')
    .setInputFiles({ name: 'c.csv', mimeType: 'text/csv', buffer: Buffer.from('\ufeff北京') })
  await logged(frame).toEqual(['dropped', '北京'])
})

test('a sequence diagram follows a change to the dark theme, and its numbers can be read', async ({ cards }) => {
  const frame = await cards.show(`import { Diagram } from '$dsh/ui'
export default () => <Diagram source={'sequenceDiagram\\nautonumber\\nBrowser->>Server: Hello'} />`)
  const brightness = (text: string) =>
    expect.poll(
      () =>
        frame
          .locator('svg.mermaid')
          .getByText(text, { exact: true })
          .evaluate(element => Number(/\d+/.exec(getComputedStyle(element).fill)[0])),
      PATIENTLY,
    )
  await brightness('1').toBeGreaterThan(200)
  await cards.setTheme('dark')
  await brightness('Hello').toBeGreaterThan(200)
  await brightness('1').toBeLessThan(50)
  expect(await frame.locator('html').getAttribute('data-paper')).toBeNull()
})

test('a plain comparison shows every cell in a narrow card', async ({ openCards }) => {
  const cards = await openCards({ context: { viewport: { width: 320, height: 900 } } })
  const rows = Array(12).fill(['Time to set up', 'About an hour', '几乎不需要任何时间', '2026-01-31'])
  const frame = await cards.show(
    card(`<DataTable plain columns={['What it is like', 'A', 'B', 'C']} rows={${JSON.stringify(rows)}} />`),
  )
  const hidden = grid => [grid.scrollWidth - grid.clientWidth, grid.scrollHeight - grid.clientHeight]
  expect(await frame.getByRole('group', { name: 'Table' }).evaluate(hidden)).toEqual([0, 0])
})

test('a log keeps its end in view, without colour codes, unless the reader scrolls up', async ({ cards }) => {
  const frame = await cards.show(
    card(
      '<button onClick={() => setCount(count * 10)}>More</button><Code log source={text} />',
      `const [count, setCount] = useState(6)
      const text = Array.from({ length: count }, (_, n) => '\\x1b[1;32mline\\x1b[0m ' + (n + 1)).join('\\n')`,
    ),
  )
  const log = frame.getByRole('log')
  const isInView = (text: string) =>
    log.getByText(text, { exact: true }).evaluate(line => {
      const [own, view] = [line, line.closest('[role=log]')].map(element => element.getBoundingClientRect())
      return own.top >= view.top && own.bottom <= view.bottom
    })
  await button(frame, 'More').click()
  expect([await isInView('line 1'), await isInView('line 60')]).toEqual([false, true])
  await log.evaluate(view => view.scrollBy(0, -400))
  expect(await isInView('line 35')).toBe(true)
  await button(frame, 'More').click()
  expect([await isInView('line 35'), await isInView('line 600')]).toEqual([true, false])
  await button(frame, 'More').click()
  await expect.poll(() => log.textContent(), PATIENTLY).toMatch(/^1000 more linesline 1001\n[^]*line 6000\n$/)
})
