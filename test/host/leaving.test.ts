// Leaving a card and coming back, in each way that the host offers.
import { expect } from 'vitest'
import { entryOf, workspacePath } from '../../src/contract/canvas.ts'
import { pause, type Stage, testWith, tool } from '../support/host.ts'

const test = testWith({ settings: { repairRounds: 0 } })
const pathOf = (id: string) => workspacePath(entryOf(id))
const write = (id: string, content: string) => tool('write', { file_path: pathOf(id), content })

/** Only the same frame can show the same count: it is in a module variable. */
const game = (name: string, head = '') => `let clicks = 0
export default function Game() {
  return <div>${head}
    <button onClick={event => (event.target.textContent = "${name}-" + ++clicks)}>{"${name}-" + 0}</button>
    <input id="${name}" aria-label="draft" /><ul id="${name}-list" className="h-12 overflow-auto"><li className="h-96" /></ul>
  </div>
}`

/** Uses the card, and returns a check that it is as it was left. Each check clicks it once more. */
async function use(stage: Stage, name: string) {
  let clicks = 0
  const list = () => stage.see({ selector: `#${name}-list` })
  await (await stage.see({ selector: `#${name}` })).fill('half a thought')
  await (await list()).evaluate(node => node.scrollTo(0, 100))
  await stage.click(`${name}-${clicks++}`)
  return async () => {
    await stage.click(`${name}-${clicks++}`)
    await stage.see(`${name}-${clicks}`)
    expect(await (await stage.see({ selector: `#${name}` })).inputValue()).toBe('half a thought')
    expect(await (await list()).evaluate(node => node.scrollTop)).toBe(100)
  }
}

test('a card and a canvas are as they were after another tab, canvas and chat, and a closed panel', async ({ stage }) => {
  stage.model.onSide(() => 'Games')
  await stage.card(game('card'))
  const checkCard = await use(stage, 'card')
  await stage.page.getByRole('tab', { name: 'Trajectory' }).click()
  await stage.gone('card-1')
  await stage.page.getByRole('tab', { name: 'Chat' }).click()
  await checkCard()

  await stage.play(write('front', game('front')), 'Ready.')
  const checkCanvas = await use(stage, 'front')
  await stage.play(write('other', game('other')), 'Ready.')
  await stage.see('other-0')
  await stage.absent('front-1')
  stage.write(pathOf('front'), 'export default () => <p>broken')
  await stage.button('front').click()
  await stage.alert()
  await checkCanvas()

  await stage.button('Close canvas').click()
  await stage.gone('front-2')
  await stage.button('Canvases').click()
  await stage.button('front').click()
  await checkCanvas()

  await stage.ui.newChat()
  await stage.gone('front-3')
  await stage.page.getByRole('treeitem').getByText('Games', { exact: true }).click()
  await checkCanvas()
  await checkCard()
})

test('what is typed during a rewrite stays, and so does unsaved source after a reload', async ({ stage }) => {
  const form = (title: string, rest = '') => `export default function Form() {
  return <div><h1>{"${title}-" + 6 * 7}</h1>${rest}<input id="typed" aria-label="draft" /></div>
}`
  await stage.play(write('form', form('old')), 'Ready.')
  await stage.begin(write('form', pause('start') + form('new', pause('half'))), 'Rewritten.')
  await stage.model.reached('start')
  await stage.click({ selector: '#typed' })
  await stage.page.keyboard.type('one ')
  stage.model.release('start')
  await stage.model.reached('half')
  await stage.see('Writing… 2 lines')
  await stage.page.keyboard.type('two ')
  stage.model.release('half')
  await stage.see('new-42')
  await stage.finish()
  await stage.page.keyboard.type('three')
  expect(await (await stage.see({ selector: '#typed' })).inputValue()).toBe('one two three')

  const panel = stage.page.getByRole('region', { name: 'Canvas', exact: true })
  const editor = panel.getByRole('textbox', { name: /^Source of/ })
  await stage.act('Source', panel)
  await editor.fill(form('mine'))
  await stage.ui.reload()
  await stage.see('The source has unsaved changes.')
  await stage.act('Source', panel)
  await stage.button('Save').click()
  await stage.see('mine-42')
  await stage.gone('The source has unsaved changes.')
})
