import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import axe from 'axe-core'
import * as Effect from 'effect/Effect'
import { expect } from 'vitest'
import { CANVAS_FOLDER } from '../../src/contract/canvas.ts'
import { readCanvas } from '../../src/node/canvas/disk.ts'
import { PATIENTLY, test } from '../support/browser.ts'
import type { CardPage } from '../support/cardPage.ts'

const TASKS = [
  { id: 1, title: 'Write the docs', status: 'todo', owner: 'model' },
  { id: 'x', title: '发布', status: 'done' },
]

async function openBoard(cards: CardPage, text?: string) {
  const { workspace } = cards.host
  const file = join(workspace, 'tasks.json')
  cpSync(new URL('../../examples', import.meta.url), join(workspace, CANVAS_FOLDER), { recursive: true })
  if (text !== undefined) writeFileSync(file, text)
  const board = await cards.show(await Effect.runPromise(readCanvas(workspace, 'task-board')))
  const button = (name: string) => board.getByRole('button', { name, exact: true })
  return { board, button, file, saved: () => JSON.parse(readFileSync(file, 'utf8')) }
}

test('tasks are added, moved and handed over by keyboard, starting from no file', async ({ cards }) => {
  const { board, button, saved } = await openBoard(cards)
  await board.getByLabel('New task').fill('Ship it')
  await board.getByLabel('New task').press('Enter')
  await button('Move to Doing: Ship it').press('Enter')
  await board.getByRole('region', { name: 'Doing' }).locator(':focus').waitFor()
  expect(saved()).toEqual({ tasks: [{ id: 1, title: 'Ship it', status: 'doing' }] })
  await button('Hand to model: Ship it').press('Enter')
  const sent = () => cards.page.evaluate(() => liveUi.messages)
  await expect.poll(sent, PATIENTLY).toEqual([expect.stringContaining('task 1 in tasks.json: Ship it')])
})

test("an open form outlasts the model's edit, and its save keeps both changes", async ({ cards }) => {
  const { board, button, file, saved } = await openBoard(cards, JSON.stringify({ tasks: TASKS }))
  await button('Edit: Write the docs').click()
  await board.getByLabel('Title').fill('Write the manual')
  const newer = { note: 'kept', tasks: [...TASKS, { id: 2, title: 'From the model', status: 'doing' }] }
  writeFileSync(file, JSON.stringify(newer))
  await button('Edit: From the model').waitFor()
  await button('Save').click()
  await button('Edit: Write the manual').waitFor()
  expect(saved()).toEqual({ ...newer, tasks: newer.tasks.with(0, { ...TASKS[0]!, title: 'Write the manual' }) })
})

test('the board goes on when the task being edited is removed, and a failed save shows however far it is scrolled', async ({
  cards,
}) => {
  const { board, button, file } = await openBoard(cards, JSON.stringify({ tasks: TASKS }))
  await cards.page.evaluate(() => liveUi.card('card').layout.set('fill'))
  await button('Edit: Write the docs').click()
  const many = Array.from({ length: 40 }, (_, n) => ({ id: n + 2, title: `Task ${n}`, status: 'todo' }))
  writeFileSync(file, JSON.stringify({ tasks: many }))
  await button('Edit: Task 39').waitFor()
  cards.host.chats.set(cards.host.chat, { workspaceRoot: cards.host.workspace, mode: 'read-only' })
  await button('Move to Doing: Task 39').click()
  const alert = board.getByRole('alert')
  expect(await alert.innerText()).toContain('Not saved')
  const { y } = (await alert.boundingBox())!
  expect([y >= 0, y < 900]).toEqual([true, true])
})

test('a broken file is named and left alone, and the mended one shows by itself', async ({ cards }) => {
  const { board, button, file } = await openBoard(cards, '{"tasks": [{"id": 1, "title": "No status"}]}')
  expect(await board.getByRole('alert').innerText()).toContain('Task 1 needs a "status"')
  expect(await button('Add').count()).toBe(0)
  writeFileSync(file, `\uFEFF${JSON.stringify({ tasks: TASKS }, null, 2).replaceAll('\n', '\r\n')}`)
  await button('Edit: 发布').waitFor()

  for (const scheme of ['light', 'dark'] as const) {
    await cards.setTheme(scheme)
    const root = board.locator('html')
    await expect.poll(() => root.evaluate(node => getComputedStyle(node).colorScheme), PATIENTLY).toBe(scheme)
    const violations = await root.evaluate(async (_, script) => {
      // The frame is transparent, so the ground that contrast is measured against has to be put in.
      document.body.style.background = 'var(--dsw-alias-bg-base)'
      new Function(script)()
      const { violations: found } = await (Reflect.get(window, 'axe') as typeof axe).run('main')
      return found.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)
    }, axe.source)
    expect(violations).toEqual([])
  }
})
