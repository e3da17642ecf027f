// Inline cards in the real host: the transcript, the chrome, and the host's own habits.
import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { fence, pause, reply, test, tiny, tool, until } from '../support/host.ts'

const COUNTER = `export default function Card() {
  const [n, setN] = useState(0)
  return <div className="bg-layer">
    <button onClick={() => setN(n + 1)}>{"count-" + n}</button>
    ${pause('mid')}<p>{"tail-" + 6 * 7}</p>
  </div>
}`
const WHOLE_COUNTER = COUNTER.replace(pause('mid'), '')

test('a card is clickable while it streams, and keeps its state through the end, a theme and a tab', async ({ stage }) => {
  await stage.begin({ reasoning: fence(tiny('draft')), text: reply(COUNTER) })
  await stage.model.reached('mid')
  await stage.click('count-0')
  await stage.see(/Writing… \d+ lines/)
  stage.model.release('mid')
  await stage.finish()
  for (const text of ['tail-42', 'Here it is.', 'That is all.']) await stage.see(text)
  await stage.click('count-1')
  await stage.ui.setTheme('dark')
  await expect.poll(() => stage.style('count-2', 'color-scheme'), { timeout: 40_000 }).toBe('dark')
  for (const name of ['Trajectory', 'Chat']) await stage.page.getByRole('tab', { name }).click()
  await stage.see('count-2')
  for (const text of ['draft-42', 'export default']) await stage.absent(text)
  await stage.noAlert()
})

test('Source, Copy, Expand and Reset work from the keyboard', async ({ stage }) => {
  const { page } = stage
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await stage.card(WHOLE_COUNTER)
  await stage.click('count-0')
  const action = name => page.getByRole('group', { name: 'Card actions' }).getByRole('button', { name, exact: true })

  const choose = async (...keys) => {
    await action('Card menu').press('Enter')
    for (const key of [...keys, 'Enter']) await page.keyboard.press(key)
  }

  await choose('ArrowDown')
  await stage.see('export default function Card')
  await choose('End', 'Home')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${WHOLE_COUNTER}\n`)

  await action('Expand').press('Enter')
  await page.getByRole('dialog', { name: 'Interactive card' }).waitFor()
  await stage.click('count-1')
  await page.keyboard.press('Escape')
  await page.getByRole('dialog', { name: 'Interactive card' }).waitFor({ state: 'hidden' })
  await stage.see('count-2')

  await action('Card menu').press('ArrowUp')
  await page.keyboard.press('Escape')
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Card menu')
  await choose('r')
  await stage.see('count-0')
})

test('on a phone the menu has large targets, and what it opens is clear of the composer', async ({ stage }) => {
  const { page } = stage
  await page.setViewportSize({ width: 420, height: 800 })
  await stage.card(`import { usePersistedState } from "$dsh/state"
${'// A line that makes the source long.\n'.repeat(30)}export default function Tall() {
  const [n, setN] = usePersistedState("n", 0)
  return <div style={{ paddingTop: 900 }}><button onClick={() => setN(n + 1)}>{"n-" + n}</button></div>
}`)
  await stage.click('n-0')
  await stage.button('Card menu').click()
  for (const item of await page.getByRole('menuitem').all()) expect((await item.boundingBox()).height).toBe(40)
  await stage.click('n-1')
  await page.getByRole('menu').waitFor({ state: 'hidden' })

  for (const [name, opened] of [
    ['Reset', page.getByRole('alertdialog')],
    ['Source', page.locator('pre[aria-label=Source]')],
  ]) {
    await stage.act(name)
    const { y, height } = await opened.boundingBox()
    expect(y + height).toBeLessThanOrEqual((await page.locator('[data-composer-card]').boundingBox()).y)
  }
})

test('a listing runs when asked, and a broken card says where', async ({ stage }) => {
  await stage.play(
    `\`\`\`tsx\n${tiny('listing')}\n\`\`\`\n\n${fence('export default function Card() {\n  return <p>{null!.name}</p>\n}')}`,
  )
  expect(await stage.alert()).toMatch(/line 2, column \d+[^]*name/)
  await stage.absent('listing-42')
  await stage.button('Run').click()
  await stage.see('listing-42')
})

test('a reply that runs out of tokens leaves its card unfinished, and its write undone', async ({ stage }) => {
  const text = `\`\`\`\`ui4a/tsx
import { writeFile } from "$dsh/fs"
export default function Card() {
  useEffect(() => { writeFile("cut.txt", "").catch(() => {}) }, [])
  return <div><p>{"cut-" + 6 * 7}</p><p className="`
  await stage.play({ text, finish: 'length' })
  await stage.see('cut-42')
  await stage.see('This card was not finished.')
  await stage.noAlert()
  expect(existsSync(stage.file('cut.txt'))).toBe(false)
})

test('a card before a tool call stays in view, after the next turn too', async ({ stage }) => {
  stage.write('note.txt', 'note')
  await stage.play({ text: reply(WHOLE_COUNTER), ...tool('read', { file_path: 'note.txt' }) }, 'Read it.')
  await stage.click('count-0')
  await stage.play('Another turn.')
  await stage.see('Another turn.')
  await stage.click('count-1')
  await stage.see('count-2')
})

test('a command waits for Allow, a click sends a message, and Reset asks before it clears', async ({ stage }) => {
  await stage.card(`import { bash } from "$dsh/exec"
import { sendMessage } from "$dsh/chat"
import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [out, setOut] = usePersistedState("out", "none")
  return <div>
    <button onClick={() => bash("echo '<b>'$((6 * 7))").then(result => setOut(result.stdout))}>{"go-" + 1}</button>
    <button onClick={() => sendMessage("I pick " + "red")}>{"pick-" + 1}</button>
    <p>{"out-" + out}</p>
  </div>
}`)
  await stage.click('go-1')
  await stage.page.getByRole('group', { name: 'This card wants to run' }).getByText("echo '<b>'$((6 * 7))").waitFor()
  await stage.agree('Allow')
  await stage.see('out-<b>42')
  await stage.click('pick-1')
  await until('the message', () => stage.turns.at(-1).user.some(text => text.includes('I pick red')))
  await stage.finish()

  await stage.act('Activity')
  expect(await stage.page.getByRole('list', { name: 'Activity' }).innerText()).toMatch(
    /Send\s+I pick red\s+done\s+Run\s+echo.*\s+done/,
  )
  await stage.act('Reset')
  await stage.button('Cancel').click()
  await stage.see('out-<b>42')
  await stage.act('Reset')
  await stage.button('Clear and reset').click()
  await stage.see('out-none')
})

test('cards come back when the host reloads the plugin under an open page', async ({ ownStage }) => {
  const stage = await ownStage()
  await stage.card(WHOLE_COUNTER)
  await stage.see('tail-42')
  const styles = () =>
    stage.page.evaluate(() => [...document.querySelectorAll('style')].filter(style => style.textContent.includes('.lui-')).length)
  const before = await styles()
  appendFileSync(
    join(stage.host.home, 'profiles/web/node_modules/dsh-live-ui/dist/client.js'),
    '\n;globalThis.loadedAgain = true\n',
  )
  await stage.page.waitForFunction(() => globalThis.loadedAgain)
  await stage.play(reply(tiny('later')))
  await stage.see('later-42')
  await stage.click('count-0')
  await stage.see('count-1')
  expect([await styles(), await stage.page.locator('iframe').count()]).toEqual([before, 2])
  expect(stage.ui.errors.filter(error => /inactive context/.test(error))).toEqual([])
})
