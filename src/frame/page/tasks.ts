// Tells the page when a task starts, so that the watchdog can name the card that hung a process which all cards share.
// It must load before React, whose scheduler takes its timers and its channel at once.
import { post } from '../port.ts'

const QUIET_MS = 2
const { timeOrigin } = performance
const now = performance.now.bind(performance)
let last = -QUIET_MS

function announce(): void {
  const at = now()
  if (at - last < QUIET_MS) return
  last = at
  post({ type: 'task', at: timeOrigin + at })
}

type Callback = (...args: unknown[]) => unknown

const announced = (callback: unknown): unknown =>
  typeof callback !== 'function'
    ? callback
    : function (this: unknown, ...args: unknown[]): unknown {
        announce()
        return callback.apply(this, args)
      }

for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame'] as const) {
  const schedule = window[name].bind(window) as Callback
  Object.assign(window, { [name]: (callback: unknown, ...rest: unknown[]) => schedule(announced(callback), ...rest) })
}

const onmessage = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage')!
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  ...onmessage,
  set(this: MessagePort, listener: unknown) {
    onmessage.set!.call(this, announced(listener))
  },
})

const EVENTS =
  'pointerdown pointerup pointermove click keydown keyup input change submit focusin focusout wheel scroll resize drop paste'
for (const type of EVENTS.split(' ')) addEventListener(type, announce, { capture: true, passive: true })
