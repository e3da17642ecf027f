// Which cards have a frame. A frame costs megabytes, so a long chat keeps them near the viewport only.
import type { Place } from './types.ts'

/** Frames that are kept without being needed. A chat with no more cards than this has them all. */
export const SPARE_FRAMES = 8
/** The newest cards run wherever the reader is, or they could never report their errors. */
const NEWEST = 3
/** Long enough for a hung process to end, so that new frames get another. */
const RECOVERY_MS = 400

export interface Pooled {
  readonly place: Place | undefined
  readonly isOpen: () => boolean
  readonly isNeeded: () => boolean
  /** The reader has used it, so it may hold what a new frame cannot restore. */
  readonly wasTouched: () => boolean
  readonly open: () => void
  readonly close: () => void
}

export interface Pool {
  readonly add: (element: Element, card: Pooled) => () => void
  /** Decides again, soon. */
  readonly review: () => void
  /** Removes every frame, and brings them back after a moment. */
  readonly rebuild: () => void
}

interface Member {
  readonly card: Pooled
  near: boolean
  lastNear: number
}

const byPlace = (a: Place, b: Place): number => a.turn - b.turn || a.step - b.step || a.index - b.index

export function createPool(until: AbortSignal): Pool {
  const members = new Map<Element, Member>()
  let due = false
  let recovery: ReturnType<typeof setTimeout> | undefined

  // `scrollMargin` reaches into the chat's own scroller, which `rootMargin` does not.
  const margins = { rootMargin: '600px', scrollMargin: '600px' }
  const observer = new IntersectionObserver(entries => {
    for (const { target, isIntersecting, time } of entries) {
      const member = members.get(target)
      if (member && member.near !== isIntersecting) Object.assign(member, { near: isIntersecting, lastNear: time })
    }
    review()
  }, margins)

  function decide(): void {
    due = false
    if (until.aborted || recovery !== undefined) return
    const all = [...members.values()]
    const placed = all.filter(({ card }) => card.place).sort((a, b) => byPlace(a.card.place!, b.card.place!))
    const newest = new Set(placed.slice(-NEWEST))
    const spare: Member[] = []
    for (const member of all) {
      if (all.length <= SPARE_FRAMES || member.near || newest.has(member) || member.card.isNeeded()) member.card.open()
      else if (member.card.isOpen()) spare.push(member)
    }
    spare.sort((a, b) => Number(b.card.wasTouched()) - Number(a.card.wasTouched()) || b.lastNear - a.lastNear)
    for (const { card } of spare.slice(SPARE_FRAMES)) card.close()
  }

  function review(): void {
    if (!due) queueMicrotask(decide)
    due = true
  }

  const closeAll = (): void => members.forEach(({ card }) => card.close())
  until.addEventListener('abort', () => {
    clearTimeout(recovery)
    observer.disconnect()
    closeAll()
  })

  return {
    review,
    add(element, card) {
      members.set(element, { card, near: false, lastNear: 0 })
      observer.observe(element)
      review()
      return () => {
        members.delete(element)
        observer.unobserve(element)
      }
    },
    rebuild() {
      closeAll()
      recovery = setTimeout(() => {
        recovery = undefined
        review()
      }, RECOVERY_MS)
    },
  }
}
