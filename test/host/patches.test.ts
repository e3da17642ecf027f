import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { workspacePath } from '../../src/contract/canvas.ts'
import { fence, pause, type Stage, test, tiny } from '../support/host.ts'
import { block, namedFence, patchFence } from '../support/patches.ts'

const LOAN = `export default function Loan() {
  const [count, setCount] = useState(0)
  return (
    <div>
      <h2>{"title-" + 1}</h2>
      <input aria-label="Note" />
      <button onClick={() => setCount(count + 1)}>{"count-" + count}</button>
      <p>{"foot-" + 1}</p>
    </div>
  )
}`
const NOTE = { selector: 'input[aria-label=Note]' }
const title = (from: number, to: number) => block(`"title-" + ${from}`, `"title-" + ${to}`)
const line = (stage: Stage, name: RegExp) => stage.page.getByRole('button', { name })
const heard = (stage: Stage) => stage.turns.at(-1)!.user.join('\n')

async function useLoan(stage: Stage, source = LOAN) {
  await stage.play(namedFence(source, 'loan'))
  await stage.click('count-0')
  await (await stage.see(NOTE)).fill('typed')
}

async function expectKept(stage: Stage) {
  await stage.see('count-1')
  expect(await (await stage.see(NOTE)).inputValue()).toBe('typed')
}

test('a patch moves the running card, shows each block as it closes, and keeps its versions', async ({ stage }) => {
  await useLoan(stage)
  await stage.begin(
    `Changing it.\n\n${patchFence(`${title(1, 2)}\n${pause('mid')}${block('"foot-" + 1', '"foot-" + 2')}`)}\n\nDone.`,
  )
  await stage.see('title-2')
  await stage.see('foot-1')
  stage.model.release('mid')
  await stage.see('foot-2')
  await stage.finish()
  await expectKept(stage)
  expect((await (await stage.see('title-2')).boundingBox())!.y).toBeGreaterThan(
    (await (await stage.see('Changing it.')).boundingBox())!.y,
  )
  await line(stage, /loan · version 1\. A new version is below/).waitFor()
  await stage.absent('SEARCH')

  await line(stage, /Changed loan · version 2/).click()
  await stage.see(/\+.*"foot-" \+ 2/)
  await stage.act('Versions')
  await stage.button('Previous version').click()
  await stage.see('title-1')
  await stage.button('Next version').click()
  await stage.see('title-2')
  await expectKept(stage)

  await stage.play(namedFence(LOAN.replace('"title-" + 1', '"title-" + 3'), 'loan'))
  await stage.see('title-3')
  await expectKept(stage)
  await stage.play(patchFence(title(3, 4), 'loan'))
  await stage.see('title-4')
  await stage.act('Save as canvas')
  await stage.button('Close canvas').waitFor()
  expect(readFileSync(stage.file(workspacePath('loan.ui4a.tsx')), 'utf8')).toContain('"title-" + 4')
  await stage.play('Thanks.')
  expect(heard(stage)).toMatch(/saved the card id=loan as the canvas \S+loan\.ui4a\.tsx/)
})

test('a stopped or failed patch changes nothing, and the model is told', async ({ stage }) => {
  await useLoan(stage)
  await stage.begin(patchFence(`${title(1, 2)}\n${pause('stop')}${title(2, 3)}`))
  await stage.see('title-2')
  await stage.ui.stopGenerating()
  await line(stage, /not finished, so loan is as it was/).waitFor()
  await stage.see('title-1')
  await expectKept(stage)

  await stage.play(patchFence(`${title(1, 2)}\n${block('<p>{"foot-" + 7}</p>', '')}`), 'Sorry.')
  expect(heard(stage)).toMatch(/stopped before its end[^]*block 2 is not in the card[^]*8 \| +<p>\{"foot-" \+ 1\}/)
  await line(stage, /could not be made/).waitFor()
  await stage.see('title-1')
  await expectKept(stage)
  await stage.noAlert()
})

test('a repair by patch keeps what the reader entered', async ({ stage }) => {
  await useLoan(stage, LOAN.replace('<p>{"foot-" + 1}</p>', '<button onClick={() => null!.boom}>{"go-" + 1}</button>'))
  stage.model.script(patchFence(block('null!.boom}>{"go-" + 1}', '{}}>{"go-" + 2}'), 'loan'))
  await stage.click('go-1')
  await stage.see('go-2')
  expect(heard(stage)).toMatch(/id=loan[^]*ui4a\/patch/)
  await expectKept(stage)
  await stage.noAlert()
})

test('a patch finds a card that the page has not loaded, also after a restart', async ({ ownStage }) => {
  const stage = await ownStage()
  await stage.play(namedFence(LOAN, 'loan'))
  // The host loads a chat's last 50 messages.
  for (let turn = 0; turn < 26; turn++) await stage.play(turn < 25 ? `Reply ${turn}.` : fence(tiny('other')))
  await stage.play(patchFence(title(1, 2), 'loan'))
  await stage.see('title-2')
  await stage.restart()
  await stage.see('title-2')
  expect(await line(stage, /A new version is below/).count()).toBe(0)
  await stage.play(patchFence(title(2, 3)))
  await stage.see('title-3')
})

test("a patch finds a card that was compacted out of the model's context, also in a branch", async ({ stage }) => {
  await stage.play(namedFence(`${'// A line that makes the card longer than its summary.\n'.repeat(30)}${LOAN}`, 'loan'))
  await stage.play('Fine.')
  stage.model.script('A summary.')
  await stage.ui.send('/compact')
  await stage.see(/^Compacted/)
  stage.model.abandon()
  await stage.play(patchFence(title(1, 2)))
  expect(JSON.stringify(stage.turns.at(-1)!.said)).not.toContain('title-')
  await stage.see('title-2')

  await stage.page
    .getByRole('button', { name: /branch/i })
    .last()
    .click()
  await stage.see(/\(1\)$/)
  await stage.play(patchFence(title(2, 3), 'loan'))
  await stage.see('title-3')
})
