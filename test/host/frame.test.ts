// A card inside dsh's own chat: what it opens can be reached, it leaves the chat still, and it has a page's features.
import { expect } from 'vitest'
import { chatPosition, covered, drawn, scrollToEdge, tap } from '../support/chat.ts'
import { fence, type Stage, test } from '../support/host.ts'
import { card } from '../support/looks.ts'
import { IMPORTS, OVERLAYS } from '../support/overlays.ts'

const PATIENTLY = { timeout: 40_000 }
const PROSE = Array.from({ length: 30 }, (_, index) => `Paragraph ${index}.`).join('\n\n')

/** Plays a card between two long texts, so that the chat can scroll either way, and gives the inside of its frame. */
async function showAmidProse(stage: Stage, source: string) {
  await stage.play({ text: `${PROSE}\n\n${fence(source)}\n\n${PROSE}`, chunk: 400 })
  // Only the wheel makes dsh stop following the end of the chat.
  await stage.page.mouse.move(1300, 400)
  await stage.page.mouse.wheel(0, -600)
  const frame = stage.page.locator('.lui-card').frameLocator('iframe').frameLocator('iframe')
  await frame.locator('button').first().waitFor()
  return frame
}

test('a dialog of a tall card, and a list just over the composer, open in view', async ({ stage }) => {
  const dialog = OVERLAYS.dialog.replace('id="it"', 'id="dialog"')
  const frame = await showAmidProse(stage, card(`${OVERLAYS.select}<div className="pt-[1600px]">${dialog}</div>`, IMPORTS))
  for (const [opener, edge, opened] of [
    [frame.getByText('open'), 'top', frame.locator('#dialog')],
    [frame.getByRole('combobox'), 'bottom', frame.locator('#it')],
  ] as const) {
    await expect.poll(() => frame.locator('html').evaluate(html => html.clientHeight), PATIENTLY).toBeGreaterThan(1600)
    await scrollToEdge(opener, edge)
    await tap(opener)
    await expect.poll(() => covered(opened), PATIENTLY).toBe(0)
    await stage.page.keyboard.press('Escape')
    await opened.waitFor({ state: 'detached' })
  }
})

test('keys and a growing list leave the chat still, a hash link works, and a refused link says why', async ({ stage }) => {
  const frame = await showAmidProse(
    stage,
    `export default function Game() {
  const [moves, setMoves] = useState([])
  const [page, setPage] = useState("")
  const end = useRef(null)
  useEffect(() => addEventListener("keydown", event => setMoves(all => [...all, event.code])), [])
  useEffect(() => addEventListener("hashchange", () => setPage(location.hash)), [])
  useEffect(() => { end.current.scrollIntoView() }, [moves])
  return <div>
    <a href="#rules">Rules</a> <a href="http://${new URL(stage.host.url).hostname}:1/">Server</a> <button>{"page" + page}</button>
    <p id="board">Board</p>
    <ol className="h-20 overflow-auto">{moves.map((move, at) => <li key={at} className="h-10">{move}</li>)}<li ref={end} /></ol>
  </div>
}`,
  )
  await scrollToEdge(frame.locator('#board'), 'bottom')
  await tap(frame.locator('#board'))
  await expect.poll(() => frame.locator('body').evaluate(() => document.hasFocus()), PATIENTLY).toBe(true)
  const before = await chatPosition(stage.page)
  for (const key of ['ArrowDown', 'Space', 'PageDown', 'End']) await stage.page.keyboard.press(key)
  await expect.poll(() => frame.locator('ol').evaluate(list => list.scrollTop), PATIENTLY).toBe(80)
  await tap(frame.getByText('Rules'))
  await frame.getByText('page#rules').waitFor()
  await drawn(frame.locator('body'))
  expect(await chatPosition(stage.page)).toBe(before)

  await tap(frame.getByText('Server'))
  const notice = stage.page.getByText(/Not opened: .*:1\/ .*login/)
  await expect.poll(() => covered(notice), PATIENTLY).toBe(0)
  expect(stage.page.context().pages()).toHaveLength(1)
})
