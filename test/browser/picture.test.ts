// A picture of a card, beside the browser's own screenshot of it.
import { expect } from 'vitest'
import { test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'

const CARD = `import 'katex/dist/katex.min.css'
import { BlockMath } from 'react-katex'
import { Bar, BarChart, XAxis } from 'recharts'
import { Slider } from '@/components/ui/slider'
const rows = [{ name: 'North', value: 3 }, { name: 'South', value: 5 }]
const draw = canvas => Object.assign(canvas?.getContext('2d') ?? {}, { fillStyle: 'tomato' }).fillRect?.(0, 0, 90, 30)
const clear = canvas => { const gl = canvas?.getContext('webgl'); gl?.clearColor(0, 0.6, 0.2, 1); gl?.clear(gl.COLOR_BUFFER_BIT) }
export default function Card() {
  return <div className="grid gap-3 rounded-xl border border-line-2 p-4 animate-in fade-in">
    <h2 className="text-lg font-medium before:mr-2 before:content-['★']">Sales <span className="text-muted">销售</span></h2>
    <BarChart width={400} height={140} data={rows}><XAxis dataKey="name" /><Bar dataKey="value" fill="var(--color-chart-1)" isAnimationActive={false} /></BarChart>
    <svg width="200" height="40"><rect width="90" height="40" className="fill-success" /><circle cx="130" cy="20" r="18" style={{ fill: 'var(--color-chart-3)' }} /></svg>
    <div className="flex gap-2"><canvas ref={draw} width={90} height={30} /><canvas ref={clear} width={90} height={30} /></div>
    <BlockMath math={String.raw\`\\sum_{i=1}^n \\frac{x_i}{\\sqrt{2}}\`} />
    <div className="flex items-center gap-2"><input type="checkbox" aria-label="On" /><input type="range" defaultValue={80} />
      <select aria-label="Pick"><option>First one</option><option>Second choice</option></select><input placeholder="Type here" className="border" /></div>
    <textarea aria-label="Notes" className="border" /><Slider defaultValue={[30]} />
    <ul className="h-12 list-disc overflow-auto pl-5" aria-label="List">{[1, 2, 3, 4, 5].map(n => <li key={n}>Row {n} {'wide '.repeat(n * 3)}</li>)}</ul>
  </div>
}`

/** The worst share of clearly different pixels in any 24 px square, so that one wrong part shows among many right ones. */
async function difference({ page }: CardPage, box?: { x: number; y: number; width: number; height: number }) {
  const frame = (await page.locator('iframe').boundingBox())!
  const screen = await page.screenshot({ clip: box ? { ...box, x: frame.x + box.x, y: frame.y + box.y } : frame })
  return page.evaluate(
    async ([shot, part]) => {
      const picture = await liveUi.pictureOf(liveUi.card(), { box: part })
      const images = await Promise.all([picture, new Blob([Uint8Array.from(shot)])].map(blob => createImageBitmap(blob)))
      const { width, height } = images[1]!
      if (images[0]!.width !== width || Math.abs(images[0]!.height - height) > 1) return 1
      const [ours, theirs] = images.map(image => {
        const pen = new OffscreenCanvas(width, height).getContext('2d')!
        pen.drawImage(image, 0, 0)
        return pen.getImageData(0, 0, width, height - 1).data
      })
      const counts = new Map<string, number>()
      for (let at = 0; at < ours!.length; at += 4) {
        const square = `${Math.floor(((at / 4) % width) / 24)} ${Math.floor(at / 4 / width / 24)}`
        if ([0, 1, 2].some(channel => Math.abs(ours![at + channel]! - theirs![at + channel]!) > 64))
          counts.set(square, (counts.get(square) ?? 0) + 1)
      }
      return Math.max(0, ...counts.values()) / 24 ** 2
    },
    [[...screen], box] as const,
  )
}

test('a picture matches the screen in both themes, whole or in part', async ({ cards }) => {
  const frame = await cards.show(CARD)
  await frame.getByLabel('On').check()
  await frame.getByLabel('Pick').selectOption('Second choice')
  await frame.getByLabel('Notes').fill('Typed by the reader')
  await frame.getByLabel('Notes').blur()
  await frame.getByLabel('List').evaluate(list => list.scrollTo(0, 44))
  await cards.page.mouse.move(0, 800)
  const soon = { timeout: 20_000 }
  await expect.poll(() => difference(cards), soon).toBeLessThan(0.05)
  await cards.setTheme('dark')
  await expect.poll(() => frame.locator('html.dark').count()).toBe(1)
  await expect.poll(() => difference(cards), soon).toBeLessThan(0.05)
  expect(await difference(cards, { x: 100, y: 60, width: 260, height: 200 })).toBeLessThan(0.05)
})
