// @vitest-environment happy-dom
// The list of canvases, with the node half's answers arriving in an order that the test chooses.
import { expect, it, onTestFinished } from '@effect/vitest'
import { createRoot } from 'react-dom/client'
import { Home } from '../../../src/client/canvas/home/Home.tsx'
import { createPanels, PanelsContext } from '../../../src/client/canvas/panels.ts'
import { CardHostContext } from '../../../src/client/cardHost.tsx'
import { DeleteCanvas, ListCanvases, UndeleteCanvas } from '../../../src/contract/calls/home.ts'
import { createStore } from '../../../src/utils/store.ts'
import { soon } from '../../support/capabilitySuite.ts'

const listOf = (...ids: string[]) => ({
  canvases: ids.map(id => ({ id, changedAt: 0, pinned: false })),
  total: ids.length,
  now: 0,
  misnamed: [],
  deleted: [],
})

function openHome() {
  const waiting = new Map()
  const call = kind => new Promise(resolve => waiting.set(kind, resolve))
  const cards = createStore({ card: () => ({ close() {}, forget() {} }) })
  const element = document.body.appendChild(document.createElement('div'))
  const root = createRoot(element)
  onTestFinished(() => root.unmount())
  root.render(
    <CardHostContext.Provider value={cards}>
      <PanelsContext.Provider value={createPanels(call, cards, createStore({ scheme: 'light' }))}>
        <Home chat="chat" open={() => {}} />
      </PanelsContext.Provider>
    </CardHostContext.Provider>,
  )
  /** Waits for a call of that kind, and gives the function that answers it. */
  async function asked(kind) {
    await soon(() => expect(waiting.has(kind)).toBe(true))
    const answer = waiting.get(kind)
    waiting.delete(kind)
    return answer
  }
  return { asked, row: (id: string) => element.querySelector(`[data-id="${id}"]`) }
}

it('Undo leaves the focus on the restored row, although a list from before it arrives late', async () => {
  const { asked, row } = openHome()
  const answerFirstList = await asked(ListCanvases)
  answerFirstList(listOf('birds', 'walk'))
  await soon(() => expect(row('birds')).not.toBeNull())

  row('birds').dispatchEvent(new KeyboardEvent('keydown', { key: 'Delete', bubbles: true }))
  const answerDelete = await asked(DeleteCanvas)
  answerDelete({ token: 'token', id: 'birds', deletedAt: 0 })
  const answerOldList = await asked(ListCanvases)
  await soon(() => expect(document.activeElement.textContent).toBe('Undo'))

  document.activeElement.click()
  const answerUndelete = await asked(UndeleteCanvas)
  answerOldList(listOf('walk'))
  answerUndelete('birds')
  const answerNewList = await asked(ListCanvases)
  await soon(() => expect(row('birds')).toBeNull())
  answerNewList(listOf('birds', 'walk'))
  await soon(() => expect(document.activeElement.dataset.id).toBe('birds'))
})
