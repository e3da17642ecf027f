// @vitest-environment happy-dom
import { expect, it } from 'vitest'
import { createPanels } from '../../../src/client/canvas/panels.ts'

it('a tab leaves the panels of other chats as another tab left them', () => {
  const first = createPanels()
  first.show('one', 'board')
  const second = createPanels()
  first.update('one', { open: false })
  second.show('two', 'notes')
  expect(createPanels().states.get()).toMatchObject({ one: { id: 'board', open: false }, two: { id: 'notes', open: true } })
})
