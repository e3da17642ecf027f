// The timers and listeners that a top-level statement or an effect of the card started, so that they can end with it.
// Only calls in the card's own code are seen: a library's timers serve all its users.

type Starter = (...args: unknown[]) => unknown

let current: Owner | undefined

export class Owner {
  /** One of its timers threw. */
  failed = false
  private readonly cleanups = new Set<() => void>()

  /** Returns the way to forget the cleanup. */
  add(cleanup: () => void): () => void {
    this.cleanups.add(cleanup)
    return () => void this.cleanups.delete(cleanup)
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

export function addStyle(css: string): string {
  const style = document.createElement('style')
  style.textContent = css
  document.head.append(style)
  current?.add(() => style.remove())
  return css
}

/** `start`, called on `target`, with what it starts belonging to the current owner. */
export function owned(start: Starter, name: string, target: EventTarget): Starter {
  const owner = current
  return (...args) => {
    const [callback, ...rest] = args
    // The card's own function may have such a name, as a state's setter often does.
    if (!owner || start !== Reflect.get(target, name)) return start.apply(target, args)
    if (name === 'addEventListener') {
      owner.add(() => target.removeEventListener(...(args as Parameters<EventTarget['removeEventListener']>)))
      return start.apply(target, args)
    }
    if (typeof callback !== 'function') return start.apply(target, args)
    const fire = (...given: unknown[]): void => {
      if (name !== 'setInterval') forget()
      owner.run(() => callback(...given))
    }
    const id = start.call(target, fire, ...rest) as number
    const forget = owner.add(() => (name === 'requestAnimationFrame' ? cancelAnimationFrame(id) : clearTimeout(id)))
    return id
  }
}
