// Each card's last height, kept in the page's storage so that a reloaded chat has its layout before any frame starts.
import { recall, remember } from '../remember.ts'

const MOST = 1000

export interface Heights {
  readonly get: (card: string) => number | undefined
  readonly set: (card: string, height: number) => void
}

export function createHeights(until: AbortSignal): Heights {
  const read = (): Map<string, number> => recall('heights', new Map(), pairs => new Map(pairs))
  const changed = new Map<string, number>()
  let known: Map<string, number> | undefined
  let timer: ReturnType<typeof setTimeout> | undefined

  function save(): void {
    clearTimeout(timer)
    if (changed.size === 0) return
    known = new Map([...[...read()].filter(([card]) => !changed.has(card)), ...changed].slice(-MOST))
    changed.clear()
    remember('heights', [...known])
  }
  addEventListener('pagehide', save, { signal: until })
  until.addEventListener('abort', save)

  return {
    get: card => changed.get(card) ?? (known ??= read()).get(card),
    set(card, height) {
      changed.set(card, height)
      clearTimeout(timer)
      timer = setTimeout(save, 2000)
    },
  }
}
