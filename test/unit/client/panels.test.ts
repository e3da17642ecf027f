// @vitest-environment happy-dom
import { expect, it, vi } from 'vitest'
import { createEdits } from '../../../src/client/canvas/edits.ts'
import { createPanels } from '../../../src/client/canvas/panels.ts'

it('a tab leaves the panels of other chats as another tab left them', () => {
  const first = createPanels()
  first.show('one', 'board')
  const second = createPanels()
  first.update('one', { open: false })
  second.show('two', 'notes')
  expect(createPanels().states.get()).toMatchObject({ one: { id: 'board', open: false }, two: { id: 'notes', open: true } })
})

it('opens an unsaved edit of format 1, and drops it once it is saved', () => {
  localStorage.setItem('dsh-live-ui:edit:one/board.ui4a.tsx:1', '{"base":"a\\r\\n","text":"背\\n"}')
  const edits = createEdits()
  expect(edits.get('one', 'board.ui4a.tsx')).toEqual({ base: 'a\r\n', text: '背\n' })
  edits.set('one', 'board.ui4a.tsx', { base: '背\r\n', text: '背\n' })
  expect(createEdits().get('one', 'board.ui4a.tsx')).toBeUndefined()
})

it('asks before leaving the page only while the browser refuses to keep an edit', () => {
  const asks = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }))
  const edits = createEdits()
  vi.stubGlobal('localStorage', { setItem: () => expect.unreachable('full') })
  edits.set('one', 'big.ui4a.tsx', { base: '', text: 'typed' })
  vi.unstubAllGlobals()
  expect([asks(), edits.get('one', 'big.ui4a.tsx')?.text]).toEqual([true, 'typed'])
  edits.set('one', 'big.ui4a.tsx', { base: '', text: 'typed more' })
  expect(asks()).toBe(false)
})
