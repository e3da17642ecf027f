// Tells the page when this frame starts a task and when it ends it. All cards share one thread, so when that hangs, a frame that is
// between the two is proved to be the cause. Code that is entered in a way not listed here is simply never blamed.
// It must load before React, whose scheduler takes its timers and its channel at once.
import { createBucket } from '../../utils/rate.ts'
import { post } from '../port.ts'

/** A task goes on through the `await`s that it sets off. Nothing tells when those have run out, so this many are waited for. */
const MICROTASKS = 200
/** A card that runs more tasks a second than this would flood the page with them. The rest go unannounced. */
const mayAnnounce = createBucket(500, 500)

let microtasksLeft = 0

async function announceUntilDone(): Promise<void> {
  post({ type: 'task', running: true })
  while (--microtasksLeft > 0) await Promise.resolve()
  post({ type: 'task', running: false })
}

function announce(): void {
  const isAnnounced = microtasksLeft > 0
  if (!isAnnounced && !mayAnnounce()) return
  microtasksLeft = MICROTASKS
  if (!isAnnounced) void announceUntilDone()
}

type Callback = (this: unknown, ...args: unknown[]) => unknown

/** One wrapper for each callback, so that `removeEventListener` finds it. */
const wrappers = new WeakMap<object, Callback>()
const originals = new WeakMap<object, unknown>()

function announced(callback: unknown): unknown {
  if (typeof callback !== 'function') return callback
  if (!wrappers.has(callback)) {
    const wrapper: Callback = function (...args) {
      announce()
      return callback.apply(this, args)
    }
    wrappers.set(callback, wrapper)
    originals.set(wrapper, callback)
  }
  return wrappers.get(callback)
}

/** The window, or the prototype of one of its classes. A browser may lack the class. */
const ownerOf = (name: string): Record<string, unknown> =>
  (name === 'window' ? window : Reflect.get(window, name)?.prototype) ?? {}

/** Functions and classes that take a callback, or that return a promise which the browser settles in a task of its own. */
const ENTRIES = {
  window: `setTimeout setInterval requestAnimationFrame requestIdleCallback fetch createImageBitmap
    MutationObserver ResizeObserver IntersectionObserver`,
  EventTarget: 'addEventListener removeEventListener',
  Blob: 'text arrayBuffer bytes',
  Response: 'text json arrayBuffer blob bytes',
  ReadableStreamDefaultReader: 'read',
  HTMLCanvasElement: 'toBlob',
  HTMLImageElement: 'decode',
  BaseAudioContext: 'decodeAudioData',
  SubtleCrypto: 'digest encrypt decrypt sign verify deriveBits deriveKey generateKey importKey exportKey',
  Clipboard: 'read readText write writeText',
  Scheduler: 'postTask yield',
}

const announcing: ProxyHandler<Callback> = {
  construct: (target, args, newTarget) => Reflect.construct(target, args.map(announced), newTarget),
  apply(target, self, args) {
    const result = Reflect.apply(target, self, args.map(announced))
    return result instanceof Promise ? result.finally(announce) : result
  },
}
for (const [name, members] of Object.entries(ENTRIES)) {
  const owner = ownerOf(name)
  for (const member of members.split(/\s+/)) if (owner[member]) owner[member] = new Proxy(owner[member] as Callback, announcing)
}

/** Whose `onload`, `onmessage` and the like are wrapped. */
const HANDLER_OWNERS = `window Document HTMLElement FileReader MessagePort Worker BroadcastChannel XMLHttpRequest
  XMLHttpRequestEventTarget WebSocket EventSource AudioScheduledSourceNode SpeechSynthesisUtterance Animation MediaQueryList`

for (const owner of HANDLER_OWNERS.split(/\s+/).map(ownerOf)) {
  for (const name of Object.keys(owner).filter(key => key.startsWith('on'))) {
    const { get, set } = Object.getOwnPropertyDescriptor(owner, name)!
    if (!get || !set) continue
    Object.defineProperty(owner, name, {
      get() {
        const handler = get.call(this)
        return originals.get(handler) ?? handler
      },
      set(handler) {
        set.call(this, announced(handler))
      },
    })
  }
}
