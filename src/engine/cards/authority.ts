// What one card may do, and when. It outlives the card's frames, and nothing that a frame says can widen it.
import { denied } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { Words } from '../../contract/offers.ts'
import { createBucket } from '../../utils/rate.ts'
import { createStore, type Store, type WritableStore } from '../../utils/store.ts'
import { createPasses, type Passes } from './passes.ts'

/** A call that waits for the reader, in a bar outside the frame. */
export interface Question {
  /** `allow`: it needs approval. `send`: a message had no fresh gesture. `resume`: the card was only being looked at. */
  readonly kind: 'allow' | 'send' | 'resume'
  /** Questions with the same scope are shown and answered together. */
  readonly scope: string
  readonly title: Words
  /** What the call would do: the command, the message, the arguments. */
  readonly text: string
  /** Keeps this exact call allowed for good. It never rejects. */
  readonly remember?: () => Promise<void>
}

/** A call with no time limit that is under way. */
export interface LongCall {
  readonly id: number
  readonly text: string
  readonly stop: () => void
}

export interface Authority {
  readonly takeCall: () => boolean
  /** A gesture stays fresh for seconds, so what it permits has a rate of its own. */
  readonly takeGesture: () => boolean
  readonly passes: Passes
  /** The reason for a refusal that the card did not handle. It is shown in place of a fault. */
  readonly refusal: WritableStore<string | undefined>
  readonly longCalls: WritableStore<readonly LongCall[]>
  readonly questions: Store<readonly Question[]>
  /** Resolves with the reader's answer. When `signal` aborts, the question is withdrawn and resolves with undefined. */
  readonly ask: (question: Question, signal: AbortSignal) => Promise<boolean | undefined>
  readonly answer: (scope: string, yes: boolean) => void
  /** Allows and remembers the calls that wait in that scope, and no later ones. */
  readonly answerAlways: (scope: string) => void
  /** Whether the reader has chosen Allow for that scope, with the present source. */
  readonly isAllowed: (scope: string) => boolean
  /** Takes back every Allow, as when the source has changed. What was allowed for good stays. */
  readonly revoke: () => void
}

export function createAuthority(): Authority {
  const questions = createStore<readonly Question[]>([])
  const waiting = new Map<Question, (answer: boolean | undefined) => void>()
  const allowed = new Set<string>()
  const refusal = createStore<string | undefined>(undefined)

  function settle(question: Question, answer: boolean | undefined): void {
    waiting.get(question)?.(answer)
    if (waiting.delete(question)) questions.set([...waiting.keys()])
  }

  return {
    takeCall: createBucket(LIMITS.callBurst, LIMITS.callsPerSecond),
    takeGesture: createBucket(3, 0.5),
    passes: createPasses(),
    refusal,
    longCalls: createStore<readonly LongCall[]>([]),
    questions,
    ask: (question, signal) =>
      new Promise(resolve => {
        if (signal.aborted) return resolve(undefined)
        waiting.set(question, resolve)
        signal.addEventListener('abort', () => settle(question, undefined))
        questions.set([...waiting.keys()])
      }),
    answer(scope, yes) {
      const answered = questions.get().filter(question => question.scope === scope)
      if (yes && answered[0]?.kind === 'allow') allowed.add(scope)
      for (const question of answered) settle(question, yes)
    },
    answerAlways(scope) {
      for (const question of questions.get())
        if (question.scope === scope) void question.remember?.().then(() => settle(question, true))
    },
    isAllowed: scope => allowed.has(scope),
    revoke() {
      allowed.clear()
      refusal.set(undefined)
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
