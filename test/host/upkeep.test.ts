// What the model is told of canvases, the source editor, and the Storage settings.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import type { ModelRequest } from '../../scripts/dsh/model.ts'
import { entryOf, workspacePath } from '../../src/contract/canvas.ts'
import { hostName, type Stage, test, tiny, told, tool } from '../support/host.ts'
import { openSettings } from '../support/settings.ts'

const pathOf = (id: string) => workspacePath(entryOf(id))
const write = (id: string, content: string) => tool('write', { file_path: pathOf(id), content })
const panelOf = (stage: Stage) => stage.page.getByRole('region', { name: 'Canvas', exact: true })
const notes = (request: ModelRequest) => request.user.filter(text => text.includes('Canvases in this workspace'))
const PATIENT = { timeout: 40_000 }

test('the model knows the canvases, hears of a bad name, and is followed into a subagent and another directory', async ({
  stage,
}) => {
  await stage.play(write('plan-v1.2', tiny('dotted')), write('known', tiny('known')), 'Ready.')
  expect(stage.turns[1]!.toolResults.join()).toContain('"plan-v1.2" cannot be a canvas: its name has a dot')
  await stage.see('known-42')
  await stage.play('One.')
  await stage.play('Two.')
  const [before, first, second] = stage.turns.slice(-3) as [ModelRequest, ModelRequest, ModelRequest]
  expect(notes(first).at(-1)).toMatch(/"known"[^]*The reader has "known" open\./)
  expect(notes(second)).toEqual(notes(first))
  // A provider caches a request's start, so nothing that was sent may change.
  expect([second.system, second.said.slice(0, before.said.length)]).toEqual([before.system, before.said])
  await stage.button('Close canvas').click()
  await stage.gone('known-42')

  // A subagent may run beside its parent, so each request is answered by whose it is.
  const task = 'Write the canvas.'
  const answer = ({ user, toolResults }: ModelRequest) =>
    user.join().includes(task) && toolResults.length === 0 ? write('delegated', tiny('delegated')) : 'Done.'
  await stage.play(tool('subagent', { description: 'Write it', prompt: task }), answer, answer, answer)
  await stage.see('delegated-42')
  await stage.finish()
  expect(notes(stage.turns.findLast(({ user }) => !user.join().includes(task))!).at(-1)).toContain('None is open')

  if (hostName === 'oldest') return
  mkdirSync(stage.file('app'))
  const edit = tool('edit', { file_path: pathOf('moved'), old_string: '6 * 7', new_string: '6 * 7 + neverDeclared' })
  await stage.play(tool('working_directory', { cd: 'app' }), write('moved', tiny('moved')), 'Ready.')
  await stage.see('moved-42')
  await stage.play(edit, 'Edited.')
  expect(stage.turns.at(-1)!.toolResults.at(-1)).toMatch(/Automatic check[^]*neverDeclared/)
  expect([existsSync(stage.file(pathOf('moved'))), readdirSync(stage.file('app'))]).toEqual([true, []])
})

const SOURCE = `import { sendMessage } from "$dsh/chat"
// Asks the chat.
export default function Card() {
  return <div><input autoFocus aria-label="Name" /><button onClick={() => sendMessage("More " + "please")}>{"ask-" + 6 * 7}</button></div>
}
`

test('the editor colours, searches and checks, and a phone shows that a message was sent', async ({ stage }) => {
  const { page } = stage
  const panel = panelOf(stage)
  const editor = panel.getByRole('textbox', { name: 'Source of edited.ui4a.tsx' })
  const hasFocus = (target: typeof editor) => target.evaluate(element => element === document.activeElement)
  await stage.play(write('edited', SOURCE), 'Ready.')
  await stage.see('ask-42')
  await stage.act('Source', panel)
  const colours = () =>
    Promise.all(
      ['export', '"$dsh/chat"'].map(text =>
        editor.getByText(text, { exact: true }).evaluate(node => getComputedStyle(node).color),
      ),
    )
  const light = await colours()
  await stage.ui.setTheme('dark')
  expect(new Set([...light, ...(await colours())]).size).toBe(4)

  await editor.fill(SOURCE.replace('6 * 7', 'six * 7'))
  await expect.poll(() => editor.locator('.cm-lintRange-error').allTextContents(), PATIENT).toEqual(['six'])
  await editor.press('Control+f')
  await page.keyboard.type('sendMessage')
  await expect.poll(() => editor.locator('.cm-searchMatch').count(), PATIENT).toBe(2)
  await page.keyboard.press('Escape')
  await panel.getByRole('button', { name: /^Error, line 4:.*six/ }).click()
  await page.keyboard.press('Shift+Control+ArrowRight')
  await page.keyboard.type('5')
  await page.keyboard.press('Control+s')
  await stage.see('ask-35')
  await expect
    .poll(
      () =>
        panel
          .getByRole('list', { name: 'Findings' })
          .getByText(/^Error/)
          .count(),
      PATIENT,
    )
    .toBe(0)
  expect(await hasFocus(editor)).toBe(true)
  await page.keyboard.type('0')
  await stage.button('Save').press('Enter')
  await stage.see('ask-350')
  expect(await hasFocus(stage.button('Save'))).toBe(true)

  const saved = readFileSync(stage.file(pathOf('edited')), 'utf8')
  await editor.fill(SOURCE)
  stage.write(pathOf('edited'), tiny('outside'))
  await stage.see('outside-42')
  await editor.press('Control+s')
  expect(await stage.alert()).toContain('has changed on disk')
  stage.write(pathOf('edited'), saved)
  await stage.gone('has changed on disk')
  await editor.press('Control+s')
  await stage.see('ask-42')

  await stage.act('Source', panel)
  await page.setViewportSize({ width: 390, height: 800 })
  await expect.poll(async () => (await panel.boundingBox())?.width, PATIENT).toBeGreaterThan(380)
  await stage.click('ask-42')
  await panel
    .getByRole('status')
    .filter({ hasText: /^Sent.*More please/ })
    .waitFor()
  await expect.poll(() => told(stage.turns.at(-1)!), PATIENT).toContain('More please')
})

test('Storage shows what is kept, and clears only what belongs to a chat that is certainly gone', async ({ stage }) => {
  const { home } = stage.host
  await stage.card(`import { usePersistedState } from "$dsh/state"
export default function Card() {
  const [n, setN] = usePersistedState("n", 0)
  return <button onClick={() => setN(n + 1)}>{"stored-" + n}</button>
}`)
  const folder = join(home, 'live-ui/state')
  mkdirSync(folder, { recursive: true })
  const stores = () => readdirSync(folder).filter(name => name.endsWith('.json'))
  const earlier = stores().length
  await stage.click('stored-0')
  await expect.poll(() => stores().length, PATIENT).toBe(earlier + 1)
  const kept = stores()

  function plant(name: string, chat: string) {
    writeFileSync(
      join(folder, name),
      JSON.stringify({ format: 'state', version: 2, key: `chat ${chat}`, revision: 1, data: { entries: [] } }),
    )
  }
  const [gone, damaged] = ['a', 'b'].map(digit => `${digit.repeat(32)}.json`) as [string, string]
  plant(gone, 'session-gone')
  plant(`${gone}.set-aside-1`, 'session-gone')
  plant(damaged, 'session-damaged')
  // A chat whose folder is there, with no log that the host can list.
  mkdirSync(join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]!, 'session-damaged'))

  await openSettings(stage)
  const storage = stage.page.getByRole('region', { name: 'Storage' })
  await storage.getByText(/^1 deleted chat left/).waitFor()
  const more = storage.getByRole('button', { name: /^Show all/ })
  while (await more.count()) await more.first().click()
  expect(await storage.getByRole('list', { name: 'By chat' }).innerText()).toMatch(
    /^(?=[^]*Scripted chat)(?=[^]*session-gone\n.*\n1 set-aside file)(?=[^]*session-damaged\n.*may still exist)/,
  )
  await stage.button('Clear deleted chats').click()
  expect(existsSync(join(folder, gone))).toBe(true)
  await stage.button('Delete for good').click()
  await storage.getByText(/^Cleared .* of 1 deleted chat/).waitFor()
  expect([stores().sort(), existsSync(join(folder, `${gone}.set-aside-1`))]).toEqual([[...kept, damaged].sort(), false])
  await stage.page.keyboard.press('Escape')
})
