// The timers and listeners that one top-level statement or one run of an effect started, so that they can end with it.
// Only calls in the card's own code have an owner. A library's timer may serve all its users, as d3's does.

type Starter = (...args: unknown[]) => unknown

let current: Owner | undefined
let cardIsStarting = false

export class Owner {
  /** It, or one of its timers, threw. */
  failed = false
  /** It started a call or a one-off timer, and would start it again in another frame. */
  startedWork = false
  /** The ids of the intervals that it started. */
  readonly intervals = new Set<unknown>()
  private readonly cleanups = new Set<() => void>()

  /** Returns a function that removes the cleanup without running it. */
  add(cleanup: () => void): () => void {
    this.cleanups.add(cleanup)
    return () => void this.cleanups.delete(cleanup)
  }

  noteWork(): void {
    this.startedWork = true
  }

  release(): void {
    for (const cleanup of [...this.cleanups].reverse()) cleanup()
    this.cleanups.clear()
  }

  run<A>(work: () => A): A {
    const outer = current
    setOwner(this)
    try {
      return work()
    } catch (error) {
      this.failed = true
      throw error
    } finally {
      setOwner(outer)
    }
  }
}

export const currentOwner = (): Owner | undefined => current

export function setOwner(owner: Owner | undefined): void {
  current = owner
}

/** Whether the timer that is being set now is set by the card, or by a library inside one of the card's effects. */
export const isCardTimer = (): boolean => cardIsStarting || current !== undefined

export function addStyle(css: string): string {
  const style = document.createElement('style')
  style.textContent = css
  document.head.append(style)
  current?.add(() => style.remove())
  return css
}

/** Wraps `target[name]`, a timer function or `addEventListener`, so that what it starts belongs to the current owner. */
export function owned(start: Starter, name: string, target: EventTarget): Starter {
  // The card's own function may have such a name: `const [interval, setInterval] = useState(5)`.
  if (start !== Reflect.get(target, name)) return start
  const owner = current
  return (...args) => {
    const [callback, ...rest] = args
    if (name === 'addEventListener' || typeof callback !== 'function') {
      owner?.add(() => target.removeEventListener(...(args as Parameters<EventTarget['removeEventListener']>)))
      return start.apply(target, args)
    }
    const fire = (...given: unknown[]): unknown => {
      if (name !== 'setInterval') forget?.()
      return owner ? owner.run(() => callback(...given)) : callback(...given)
    }
    cardIsStarting = true
    const id = start.call(target, fire, ...rest) as number
    cardIsStarting = false
    const forget = owner?.add(() => (name === 'requestAnimationFrame' ? cancelAnimationFrame(id) : clearTimeout(id)))
    return id
  }
}
