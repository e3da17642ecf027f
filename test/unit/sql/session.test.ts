// The session's own decisions, with an engine that answers every query with no rows.
import { expect, onTestFinished, test, vi } from 'vitest'
import { QUERY_LIMITS } from '../../../src/sql/limits.ts'
import { planQuery } from '../../../src/sql/plan.ts'
import { createSession } from '../../../src/sql/session.ts'
import type { Stamp } from '../../../src/sql/transfer.ts'

function sessionOver(stampAt: (look: number) => Stamp) {
  const events: string[] = []
  let looks = 0
  const session = createSession({
    async start(receive) {
      events.push('start')
      return {
        post(message) {
          if (message.type === 'run') receive({ type: 'result', id: message.id, result: { columns: [], rows: [] } })
          else events.push(message.type)
        },
        terminate: () => void events.push('terminate'),
      }
    },
    files: { stat: async () => stampAt(looks++), read: async () => new Uint8Array(1) },
  })
  onTestFinished(session.close)
  return { events, run: () => session.run(planQuery("FROM 'a.csv'")) }
}

test('an idle engine is released, and the next query starts another', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { events, run } = sessionOver(() => ({ size: 1, version: 'same' }))
  for (const wait of [QUERY_LIMITS.idleMs - 1, QUERY_LIMITS.idleMs, 0]) {
    await run()
    await vi.advanceTimersByTimeAsync(wait)
  }
  expect(events).toEqual(['start', 'add', 'terminate', 'start', 'add'])
})

test("a file's older version is dropped", async () => {
  const { events, run } = sessionOver(look => ({ size: 1, version: String(look) }))
  await run()
  await run()
  expect(events.toSorted()).toEqual(['add', 'add', 'drop', 'start'])
})

test('a file in several pieces that is always being rewritten is refused, and one that only grows is read', async () => {
  const size = 2 * QUERY_LIMITS.pieceBytes
  await expect(sessionOver(look => ({ size, version: String(look) })).run()).rejects.toMatchObject({ code: 'FS_CHANGED' })
  await expect(sessionOver(look => ({ size: size + look, version: String(look) })).run()).resolves.toMatchObject({ rows: [] })
})
