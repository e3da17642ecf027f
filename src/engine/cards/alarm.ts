// Wakes a frame that is out of sight when its next timer is due, since the browser would be up to a second late.
// src/frame/page/timers.ts is the other end.
import type { Sandbox } from './sandbox.ts'

/** The browser's own least delay for repeated timers. */
const LEAST_MS = 4

/** Only a card that the reader has used is worth the processor time. Returns the function to call with each `wakeIn` message. */
export function createAlarm({ element, post }: Sandbox, wasUsed: () => boolean, until: AbortSignal): (ms: number) => void {
  let isNeeded = false
  let timer: ReturnType<typeof setTimeout> | undefined
  const wake = (): void => post({ type: 'wake', again: isNeeded })

  const observer = new IntersectionObserver(entries => {
    const before = isNeeded
    isNeeded = !entries.at(-1)!.isIntersecting && wasUsed()
    if (isNeeded !== before) wake()
  })
  observer.observe(element)
  until.addEventListener('abort', () => {
    observer.disconnect()
    clearTimeout(timer)
  })

  return ms => {
    clearTimeout(timer)
    timer = setTimeout(wake, Math.max(LEAST_MS, Math.ceil(ms)))
  }
}
