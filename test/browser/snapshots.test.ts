// A card whose frame has to go, with real events, the real kit and real calls: it comes back whole, or fresh and says so.
import { expect } from 'vitest'
import { PATIENTLY, test } from '../support/browser.ts'

/** Waits for the snapshot of what the reader did, ends the frame and shows the card in a new one. */
async function reopen(cards, source: string, kind: 'whole' | 'lost') {
  const holds = expected => {
    const { snapshot } = liveUi.card()
    return snapshot?.kind === expected && snapshot.wasUsed !== false
  }
  await cards.page.waitForFunction(holds, kind, { timeout: 20_000 })
  await cards.remove()
  return cards.show(source)
}

test('a game with a chart, a stored value and plain fields comes back whole', async ({ cards }) => {
  const source = `import { Bar, BarChart } from "recharts"
import { Button } from "@/components/ui/button"
import { usePersistedState } from "$dsh/state"
let dealt = 0
export default function Game() {
  const [secret] = useState(() => Math.random())
  const [moves, setMoves] = useState([])
  const [hard, setHard] = useState(true)
  const [best, setBest] = usePersistedState("best", 0)
  const started = useRef(0)
  function move() { started.current ||= Date.now(); setMoves([...moves, { size: ++dealt }]); setBest(best + 1) }
  return <div>
    <Button onClick={move}>move</Button><input type="checkbox" checked={hard} onChange={() => setHard(!hard)} /><textarea aria-label="note" />
    <p>{[secret, moves.length, hard, best, started.current, dealt].join()}</p>
    <BarChart width={200} height={80} data={moves}><Bar dataKey="size" /></BarChart>
  </div>
}`
  const first = await cards.show(source)
  await first.getByLabel('note').fill('half a thought')
  await first.getByRole('checkbox').click()
  await first.getByText('move').click()
  await first.getByText(/,1,false,1,/).waitFor()
  const before = await first.locator('p').innerText()
  await cards.page.waitForFunction(() => Object.values(liveUi.card().snapshot?.state?.variables ?? {})[0]?.dealt === 1)
  const frame = await reopen(cards, source, 'whole')
  expect([await frame.locator('p').innerText(), await frame.getByLabel('note').inputValue()]).toEqual([before, 'half a thought'])
  await expect.poll(() => frame.locator('.recharts-bar-rectangle').count(), PATIENTLY).toBe(1)
  await frame.getByText('move').click()
  await frame.getByText(/,2,false,2,\d+,2/).waitFor()
  expect((await cards.view()).startedFresh).toBeFalsy()
})

const card = (imports: string, markup: string) => `${imports}
export default function Plan() {
  const [plan, setPlan] = useState("basic")
  return <div>${markup}<p>{"pay-" + plan}</p></div>
}`

const LOST = {
  'a Select that keeps its own value': [
    card(
      'import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select"',
      `<Select defaultValue="basic" onValueChange={setPlan}><SelectTrigger><SelectValue /></SelectTrigger>
      <SelectContent><SelectItem value="basic">Basic</SelectItem><SelectItem value="pro">Pro</SelectItem></SelectContent></Select>`,
    ),
    'combobox',
    'option',
  ],
  'Tabs that keep their own value': [
    card(
      'import { Tabs, TabsList, TabsTrigger } from "@/components/ui/tabs"',
      '<Tabs defaultValue="basic" onValueChange={setPlan}><TabsList><TabsTrigger value="basic">Basic</TabsTrigger><TabsTrigger value="pro">Pro</TabsTrigger></TabsList></Tabs>',
    ),
    'tab',
  ],
  'a debounced function': [
    card(
      'import { debounce } from "lodash"',
      '<button onClick={() => { setPlan("pro"); debounce(() => {}, 600000)() }}>Pro</button>',
    ),
    'button',
  ],
  'a handler that changes the DOM': [
    card('', '<button onClick={event => { setPlan("pro"); event.target.title = "chosen" }}>Pro</button>'),
    'button',
  ],
  'a command that has not answered': [
    card(
      'import { bash } from "$dsh/exec"',
      '<button onClick={() => { setPlan("pro"); bash("sleep 9").catch(() => {}) }}>Pro</button>',
    ),
    'button',
  ],
}

for (const [name, [source, ...roles]] of Object.entries(LOST)) {
  test(`a card with ${name} starts fresh, and says so`, async ({ cards }) => {
    const first = await cards.show(source!)
    for (const role of roles) await first.getByRole(role).last().click()
    await first.getByText('pay-pro').waitFor()
    const frame = await reopen(cards, source!, 'lost')
    await frame.getByText('pay-basic').waitFor()
    await expect.poll(() => cards.view(), PATIENTLY).toMatchObject({ startedFresh: true })
    expect((await cards.view()).fault).toBeUndefined()
  })
}
