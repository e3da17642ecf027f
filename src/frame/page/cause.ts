// Follows what led to the code that is running now, so that a clock's write is not told to the model as the reader's.
// The browser has no async context, so the last thing that started work sets the cause: an input event, a timer, a call's answer.
// Promises and React's renders run straight after that, and so inherit it.
//
//   onClick → await readFile() → setItem      reader
//   onInput → setTimeout(save, 500)           delayed
//   setInterval(tick), or a mount effect      card
import type { Cause } from '../../contract/calls/state.ts'

/** How long after an action its consequences are still the reader's. It covers a debounce and an animation. */
const FOLLOW_UP_MS = 2000

const INPUTS =
  'pointerdown pointerup pointermove click dblclick keydown keyup input change submit paste drop wheel focusout'.split(' ')

export interface Causes {
  readonly current: () => Cause
  /** What runs from now on is the card's own doing. */
  readonly reset: () => void
  /** Wraps a callback so that it, and what it starts, has that cause. */
  readonly bind: (cause: Cause) => <A>(callback: (value: A) => void) => (value: A) => void
}

const isInput = (event?: Event): boolean =>
  event?.isTrusted === true &&
  INPUTS.includes(event.type) &&
  (event.type !== 'pointermove' || (event as PointerEvent).buttons > 0)

export function trackCauses(): Causes {
  const now = performance.now.bind(performance)
  let cause: Cause = 'card'
  /** When `cause` was set. */
  let since = 0
  /** A timer that is due after this is no consequence of the reader's action. Each timer hands it on to those that it starts. */
  let deadline = 0

  function enter(next: Cause, nextDeadline = now() + FOLLOW_UP_MS): void {
    cause = next
    since = now()
    deadline = nextDeadline
  }

  function current(): Cause {
    // A handler may have waited in confirm() for longer than the follow-up time.
    if (isInput(window.event)) enter('reader')
    return now() - since < FOLLOW_UP_MS ? cause : 'card'
  }

  for (const type of INPUTS) addEventListener(type, event => isInput(event) && enter('reader'), { capture: true, passive: true })

  type Callback = (...args: unknown[]) => unknown
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'] as const) {
    const schedule = window[name] as Callback | undefined
    if (!schedule) continue
    Reflect.set(window, name, (callback: unknown, ...rest: unknown[]) => {
      if (typeof callback !== 'function') return schedule(callback, ...rest)
      const due = now() + (Number(rest[0]) || 0)
      const next = name !== 'setInterval' && current() !== 'card' && due < deadline ? 'delayed' : 'card'
      const inherited = deadline
      return schedule(
        (...args: unknown[]) => {
          enter(next, inherited)
          return callback(...args)
        },
        ...rest,
      )
    })
  }

  return {
    current,
    reset: () => enter('card'),
    bind: captured => callback => value => {
      // Only the reader's own call starts the follow-up time again, or a loop of calls and timers would never use it up.
      enter(captured, captured === 'reader' ? undefined : 0)
      callback(value)
    },
  }
}
