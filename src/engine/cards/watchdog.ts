// Finds a card that hangs where no loop guard reaches. Card frames share one process, so one hang freezes them all,
// and the process ends only when every frame is gone.
import type { FromFrame } from '../../contract/bridge.ts'

const TICK_MS = 1000
/** Silent ticks before a verdict: when no frame answers, and when others do or none has started yet. */
export const PATIENCE = { together: 5, alone: 20 } as const
export const MOST_MESSAGES_A_TICK = 10_000

export interface Watched {
  readonly ping: () => void
  /** This frame is to blame. It is called before `onFrozen`. */
  readonly blame: (why: 'hang' | 'flood') => void
}

interface Pulse {
  silent: number
  heard: number
  lastTask?: number
  dialog: boolean
}

/** `watch` returns the function to call with each message of that frame. */
export interface Watchdog {
  readonly watch: (frame: Watched, until: AbortSignal) => (message: FromFrame) => void
}

/** `onFrozen` must remove every frame. Time is counted in ticks, so a sleeping machine or a busy page accuses nobody. */
export function createWatchdog(onFrozen: () => void): Watchdog {
  const frames = new Map<Watched, Pulse>()
  let timer: ReturnType<typeof setInterval> | undefined

  function tick(): void {
    const all = [...frames]
    const paused = document.hidden || all.some(([, pulse]) => pulse.dialog)
    for (const [frame, pulse] of all) {
      pulse.silent = paused ? 0 : pulse.silent + 1
      pulse.heard = 0
      if (pulse.silent === 1) frame.ping()
    }
    const started = all.filter(([, pulse]) => pulse.lastTask !== undefined)
    const together = started.length > 0 && started.every(([, pulse]) => pulse.silent > PATIENCE.together)
    const late = all.filter(([, pulse]) => pulse.silent > (together ? PATIENCE.together : PATIENCE.alone))
    if (late.length === 0) return
    const [culprit, pulse] = late.reduce((a, b) => ((b[1].lastTask ?? 0) > (a[1].lastTask ?? 0) ? b : a))
    if (pulse.lastTask !== undefined) culprit.blame('hang')
    onFrozen()
  }

  return {
    watch(frame, until) {
      const pulse: Pulse = { silent: 0, heard: 0, dialog: false }
      frames.set(frame, pulse)
      timer ??= setInterval(tick, TICK_MS)
      until.addEventListener('abort', () => {
        frames.delete(frame)
        if (frames.size > 0) return
        clearInterval(timer)
        timer = undefined
      })
      return message => {
        pulse.silent = 0
        if (message.type === 'task') pulse.lastTask = message.at
        if (message.type === 'dialog') pulse.dialog = message.open
        if (++pulse.heard === MOST_MESSAGES_A_TICK && !document.hidden) frame.blame('flood')
      }
    },
  }
}
