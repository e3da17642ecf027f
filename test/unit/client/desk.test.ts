// @vitest-environment happy-dom
import { expect, it } from 'vitest'
import { createDesk } from '../../../src/client/canvas/desk.ts'

it('a tab leaves the panels of other chats as another tab left them', () => {
  const first = createDesk()
  first.show('one', 'board')
  const second = createDesk()
  first.update('one', { open: false })
  second.show('two', 'notes')
  expect(createDesk().seats.get()).toMatchObject({ one: { id: 'board', open: false }, two: { id: 'notes', open: true } })
})
