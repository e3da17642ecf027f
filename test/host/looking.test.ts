// Looking is harmless, a late message is offered, and a refusal is no fault.
import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { workspacePath } from '../../src/contract/canvas.ts'
import { reply, type Stage, test, tool } from '../support/host.ts'

const PATIENTLY = { timeout: 40_000 }
const PAUSED = /^Paused, so that looking changes nothing/

const writer = (file: string, text: string) => `import { writeFile } from "$dsh/fs"
export default function Plan() {
  const [saved, setSaved] = useState(false)
  useEffect(() => { writeFile("${file}", "${text}").then(() => setSaved(true)) }, [])
  return <div><p>{"saved-" + saved}</p><button>{"tab-" + 2}</button></div>
}`

const holds = (stage: Stage, file: string, text: string) =>
  expect.poll(() => readFileSync(stage.file(file), 'utf8'), PATIENTLY).toBe(text)

test('a card writes when it is new, and after a reload only once the reader acts', async ({ stage }) => {
  await stage.play({ text: reply(writer('plan.md', 'draft')), chunk: 100_000 })
  await holds(stage, 'plan.md', 'draft')

  for (const act of [() => stage.agree('Continue'), () => stage.click('tab-2')]) {
    stage.write('plan.md', 'mine')
    await stage.ui.reload()
    await stage.page.getByRole('group', { name: PAUSED }).getByText('Write plan.md').waitFor()
    await stage.click('saved-false')
    await holds(stage, 'plan.md', 'mine')
    await act()
    await holds(stage, 'plan.md', 'draft')
  }
})

test('a canvas writes when the model has written or edited it, and not when it is opened again', async ({ stage }) => {
  const file_path = workspacePath('looked.ui4a.tsx')
  await stage.play(tool('write', { file_path, content: writer('looked.md', 'one') }), 'Ready.')
  await holds(stage, 'looked.md', 'one')
  stage.write('looked.md', 'mine')
  await stage.ui.reload()
  await stage.page.getByRole('group', { name: PAUSED }).waitFor()
  await holds(stage, 'looked.md', 'mine')
  await stage.play(tool('edit', { file_path, old_string: '"one"', new_string: '"two"' }), 'Edited.')
  await holds(stage, 'looked.md', 'two')
})

test('a message with no gesture is offered, a double click sends one, and Deny starts no repair', async ({ stage }) => {
  await stage.card(`import { bash } from "$dsh/exec"
import { sendMessage } from "$dsh/chat"
let clicks = 0
export default function Report() {
  const [sent, setSent] = useState()
  useEffect(() => { bash("true"); sendMessage("late-" + 1).then(setSent) }, [])
  return <button onClick={() => sendMessage("pick-" + ++clicks)}>{"sent-" + sent}</button>
}`)
  await stage.button('Deny').click()
  await stage.see(/was refused/)
  await stage.noAlert()
  await stage.agree('Send', stage.page.getByRole('group', { name: /wants to send/ }))
  const button = await stage.see('sent-true')
  await expect.poll(() => stage.turns.length, PATIENTLY).toBe(2)
  await stage.finish()
  await button.dblclick()
  await expect.poll(() => stage.turns.length, PATIENTLY).toBe(3)
  await stage.finish()
  const said = stage.turns.at(-1)!.user.filter(text => /^(late|pick)-/.test(text))
  expect([said, stage.turns.length]).toEqual([['late-1', 'pick-1'], 3])
})
