// What one card may do, and when. It outlives the card's frames, and nothing that a frame says can widen it.
import { denied } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { createBucket } from '../../utils/rate.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'

export interface Question {
  readonly command: string
  readonly answer: (allow: boolean) => void
}

export interface Authority {
  readonly takeCall: () => boolean
  /** A gesture stays fresh for seconds, so what it permits has a rate of its own. */
  readonly takeGesture: () => boolean
  /** The commands that wait for the reader. */
  readonly questions: Store<readonly Question[]>
  readonly approved: () => boolean
  /** Resolves when the reader allows commands, and rejects when they deny this one. */
  readonly ask: (command: string, signal: AbortSignal) => Promise<void>
  readonly answer: (allow: boolean) => void
  /** The source has changed, so the reader has not allowed what is there now. */
  readonly revoke: () => void
}

export function createAuthority(): Authority {
  const questions = createStore<readonly Question[]>([])
  let approved = false
  return {
    takeCall: createBucket(LIMITS.callBurst, LIMITS.callsPerSecond),
    takeGesture: createBucket(3, 0.5),
    questions,
    approved: () => approved,
    revoke: () => void (approved = false),
    ask: (command, signal) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted()
        if (approved) return resolve()
        const answer = (allow: boolean): void => {
          questions.set(questions.get().filter(other => other.answer !== answer))
          if (allow) resolve()
          else reject(denied('EXEC_DENIED', 'The reader did not allow this command.'))
        }
        signal.addEventListener('abort', () => answer(false))
        questions.set([...questions.get(), { command, answer }])
      }),
    answer(allow) {
      approved = allow
      for (const question of questions.get()) question.answer(allow)
    },
  }
}

/** Whether the code in a frame is a whole card. Calls with effects wait while it is `held`. */
export type Gate = WritableStore<'held' | 'open' | 'shut'>

export function passGate(gate: Gate, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = gate.subscribe(check)
    function check(): void {
      if (gate.get() === 'held' && !signal.aborted) return
      stop()
      if (gate.get() === 'open' && !signal.aborted) resolve()
      else reject(denied('CARD_UNFINISHED', "The card's source was never completed, so it cannot write, run or ask anything."))
    }
    signal.addEventListener('abort', check)
    check()
  })
}
