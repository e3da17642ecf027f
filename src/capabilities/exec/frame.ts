// $dsh/exec, as a card imports it.
import type * as Declared from '$dsh/exec'
import { STOPPED } from '../../contract/call.ts'
import { stubs } from '../stubs.ts'
import { createBacklog } from './frame/backlog.ts'
import type { exec } from './index.ts'

const { call, stream } = stubs<typeof exec>('exec')

export const bash: typeof Declared.bash = (command, options) => call('bash', { command }, options)

export const spawn: typeof Declared.spawn = async function* (command, options) {
  const left = new AbortController()
  const signal = AbortSignal.any([left.signal, options?.signal ?? left.signal])
  const backlog = createBacklog()
  let hasEnded = false
  let wake = (): void => {}

  /** Takes each piece as it comes, however slow the card's loop is, so that only the backlog holds output. */
  async function receive(): Promise<number | null> {
    let exitCode: number | null = null
    try {
      for await (const piece of stream('spawn', { command }, { signal })) {
        if ('exitCode' in piece) exitCode = piece.exitCode
        if ('text' in piece) backlog.add(piece)
        wake()
      }
    } catch (error) {
      if (Object(error).code !== STOPPED) throw error
    } finally {
      hasEnded = true
      wake()
    }
    return exitCode
  }

  const exit = receive()
  // Its failure is thrown below, after the output that came before it.
  exit.catch(() => {})
  try {
    while (!signal.aborted) {
      const output = backlog.take()
      if (output) yield output
      else if (hasEnded) break
      else await new Promise<void>(resolve => (wake = resolve))
    }
    const exitCode = await exit
    signal.throwIfAborted()
    yield { exitCode }
  } finally {
    left.abort()
  }
}
