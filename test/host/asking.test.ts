import { expect } from 'vitest'
import { pause } from '../../scripts/dsh/model.ts'
import { workspacePath } from '../../src/contract/canvas.ts'
import { type Stage, test, tool } from '../support/host.ts'

const form = (hold = '') => `import { submit } from '$dsh/chat'
export default function Trip() {
  const [city, setCity] = useState('')
  return <form className="grid gap-2" onSubmit={event => { event.preventDefault(); submit({ city, nights: 6 * 7, pets: false }) }}>
    <input aria-label="City" value={city} onChange={event => setCity(event.target.value)} />
    <p>Where to?</p>${hold}
    <div className="h-96" />
    <button>Book it</button>
  </form>
}`
const ROWS = `import { sendMessage } from '$dsh/chat'
const rows = Array.from({ length: 400 }, (_, at) => 'row-' + at)
export default () => <div className="grid gap-2 p-4">
  <button onClick={() => sendMessage('Look at these', { data: new Set(rows) })}>Send rows</button>
  <button onClick={() => sendMessage('Too much', { data: 'x'.repeat(200_000) })}>Send all</button>
</div>`

const ask = (source: string) => tool('ask_with_card', { source })
const lastResult = (stage: Stage) => stage.turns.at(-1)!.toolResults.at(-1)!
const CITY = { selector: '[aria-label=City]' }
const WAITING = 'Waiting for your answer'

test('a form streams, holds the turn, answers once, and shows its answer after a reload', async ({ stage }) => {
  await stage.begin(ask(form(pause('half'))), 'Booked.')
  await (await stage.see(CITY)).fill('Oslo')
  stage.model.release('half')
  await stage.see(WAITING)
  expect(stage.turns).toHaveLength(1)
  await stage.see('Book it')
  await (await stage.see('Book it')).dblclick()
  await stage.finish()
  expect(stage.turns.map(turn => turn.toolResults)).toEqual([[], ['{"city":"Oslo","nights":42,"pets":false}']])
  await stage.see('Your answer was sent')
  await stage.absent(/Not sent/)
  await stage.ui.reload()
  expect(await (await stage.see({ selector: '.lui-answer' })).innerText()).toMatch(/city\s+Oslo\s+nights\s+42\s+pets\s+No/)
})

test('a form outlasts a reload, is skipped from a second tab, ends with Stop, and returns a crash', async ({ stage }) => {
  await stage.begin(ask(form()), ask('import { submit } from "$dsh/chat"\nexport default () => <p>{submit.a.b}</p>'), ask(form()))
  await stage.see(WAITING)
  await stage.ui.reload()
  await stage.see(CITY)
  const second = await stage.page.context().newPage()
  await second.goto(stage.page.url())
  await second.getByRole('button', { name: 'Skip', exact: true }).click()
  await second.close()
  await stage.see('You skipped this question')
  await expect.poll(() => stage.turns.length, { timeout: 40_000 }).toBe(3)
  expect(stage.turns[1]!.toolResults[0]).toContain('chose Skip')
  expect(lastResult(stage)).toMatch(/does not work[^]*card\.tsx:2:\d+: The card threw while rendering/)
  await stage.see(WAITING)
  await stage.ui.stopGenerating()
  await stage.see('This question ended without an answer')
  await stage.absent(WAITING)
})

test("a message's data reaches only the model, and the canvas that covers the chat says that it is queued", async ({ stage }) => {
  const write = tool('write', { file_path: workspacePath('rows.ui4a.tsx'), content: ROWS })
  await stage.begin(write, `Written.${pause('busy')}`, 'Seen.')
  await stage.model.reached('busy')
  await stage.click('Send all')
  await stage.see(/Not sent: The data is 196 KB/)
  await stage.click('Send rows')
  await stage.see(/^Queued\./)
  await stage.button('Remove Data: 400 items, 4 KB').waitFor()
  await stage.page.setViewportSize({ width: 420, height: 800 })
  stage.model.release('busy')
  await stage.see(/Sent to the chat: “Look at these”/)
  await stage.finish()
  expect(stage.turns.at(-1)!.user.join('\n')).toMatch(/Look at these[^]*<card-data>\n\["row-0",.*"row-399"\]/)
  await stage.absent(/row-399/)
})

test('the headless profile says that nobody can be asked', async ({ ownHost }) => {
  const { host, model } = await ownHost({ profiles: ['headless'] })
  model.script(ask(form()), 'Assumed.')
  const { code, stderr } = await host.headless('show me')
  expect(code, stderr).toBe(0)
  expect(model.turns.at(-1)!.toolResults.at(-1)).toContain('Nobody can be asked')
})
