// Notices a hang that no loop guard reaches, such as a runaway regular expression. Card frames share one process, so one hang
// freezes them all, and the process ends only when every frame is gone. A card is blamed only if it is in the middle of a task.
import type { FromFrame } from '../../contract/bridge.ts'
import { createElimination, type Suspect } from './elimination.ts'

const TICK_MS = 1000
/** Silent ticks before a verdict: when no frame answers, and when others do or none has started yet. */
export const PATIENCE = { together: 5, alone: 20 } as const
export const MOST_MESSAGES_A_TICK = 10_000

export interface Watched {
  /** Its card, which is the same from one frame to the next. */
  readonly card: Suspect
  readonly ping: () => void
  /** This frame is to blame. It is called before `onFrozen`. */
  readonly blame: (why: 'hang' | 'flood') => void
}

interface Pulse {
  silentTicks: number
  messages: number
  /** Its latest task. `order` counts the tasks of all frames. */
  task?: { readonly running: boolean; readonly order: number }
  inDialog: boolean
}

/** `watch` returns the function to call with each message of that frame. */
export interface Watchdog {
  readonly watch: (frame: Watched, until: AbortSignal) => (message: FromFrame) => void
}

/** `onFrozen` must remove every frame. Time is counted in ticks, so a sleeping machine or a busy page accuses nobody. */
export function createWatchdog(onFrozen: () => void): Watchdog {
  const frames = new Map<Watched, Pulse>()
  const eliminate = createElimination()
  let timer: ReturnType<typeof setInterval> | undefined
  let tasks = 0

  function tick(): void {
    const all = [...frames]
    const excused = document.hidden || all.some(([, pulse]) => pulse.inDialog)
    for (const [frame, pulse] of all) {
      pulse.silentTicks = excused ? 0 : pulse.silentTicks + 1
      pulse.messages = 0
      if (pulse.silentTicks === 1) frame.ping()
    }
    const started = all.filter(([, pulse]) => pulse.task)
    const together = started.length > 0 && started.every(([, pulse]) => pulse.silentTicks > PATIENCE.together)
    const late = all.filter(([, pulse]) => pulse.silentTicks > (together ? PATIENCE.together : PATIENCE.alone))
    if (late.length === 0) return
    const suspects = late.filter(([, pulse]) => pulse.task).sort(([, a], [, b]) => b.task!.order - a.task!.order)
    const culprit = suspects.find(([, pulse]) => pulse.task!.running)
    if (culprit) culprit[0].blame('hang')
    else eliminate(suspects.map(([frame]) => frame.card))
    onFrozen()
  }

  return {
    watch(frame, until) {
      const pulse: Pulse = { silentTicks: 0, messages: 0, inDialog: false }
      frames.set(frame, pulse)
      timer ??= setInterval(tick, TICK_MS)
      until.addEventListener('abort', () => {
        frames.delete(frame)
        if (frames.size > 0) return
        clearInterval(timer)
        timer = undefined
      })
      return message => {
        pulse.silentTicks = 0
        if (message.type === 'task') pulse.task = { running: message.running, order: ++tasks }
        if (message.type === 'dialog') pulse.inDialog = message.open
        if (++pulse.messages === MOST_MESSAGES_A_TICK && !document.hidden) frame.blame('flood')
      }
    },
  }
}
