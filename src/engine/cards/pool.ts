// Decides which cards have a frame. A frame costs megabytes, so only cards near the viewport get one, and a card that has been
// scrolled away or parked keeps its own only while it is among the most recent of its kind.
import type { Place } from '../../contract/fence.ts'
import type { CardSpec } from './types.ts'

/**
 * How many frames are kept out of sight, of each kind: cards that the reader has used, cards with work going on, canvases, and
 * any others. A chat with no more cards than `other` runs them all.
 */
export const KEPT = { used: 12, busy: 12, canvas: 6, other: 8 } as const
/** The newest cards run wherever the reader is, or they could never report their errors. */
const NEWEST = 3
/** A card that scrolls near gets its frame once no other has arrived for `restMs`, or it has stayed for `stayMs`. */
const SCROLLING = { restMs: 200, stayMs: 1200 } as const
/** Long enough for a hung process to end, so that new frames get another. */
const RECOVERY_MS = 400

export interface Pooled {
  readonly spec: CardSpec
  readonly isOpen: () => boolean
  /** It needs a frame while it has a place, however far from the viewport that is. */
  readonly mustRun: () => boolean
  readonly isBusy: () => boolean
  /** When the reader last clicked or typed in it, or 0. */
  readonly usedAt: () => number
  readonly open: () => void
  readonly close: () => void
}

export interface Pool {
  /** Says where the card is now. With no element it has no place, and its frame is parked. */
  readonly place: (card: Pooled, element: Element | undefined) => void
  /** Decides again, soon. */
  readonly review: () => void
  /** Removes every frame, and brings them back after a moment. */
  readonly rebuild: () => void
}

interface Member {
  readonly card: Pooled
  element?: Element
  /** Undefined until the observer has looked at this element. */
  near?: boolean
  /** When it last came near the viewport, or left it. */
  seenAt: number
  /** It came near by scrolling, and may be about to fly past. */
  passing?: boolean
}

const byPlace = (a: Place, b: Place): number => a.turn - b.turn || a.step - b.step || a.index - b.index
const byUse = (a: Member, b: Member): number => b.card.usedAt() - a.card.usedAt() || b.seenAt - a.seenAt

/** Those of the open frames that nothing asks for, and that are too old to keep. */
function surplus(unwanted: readonly Member[]): Member[] {
  const lastSeen = unwanted.toSorted((a, b) => b.seenAt - a.seenAt)
  const lastUsed = unwanted.toSorted(byUse)
  const kept = new Set([
    ...lastUsed.filter(({ card }) => card.usedAt() > 0).slice(0, KEPT.used),
    ...lastUsed.filter(({ card }) => card.isBusy()).slice(0, KEPT.busy),
    ...lastSeen.filter(({ card }) => card.spec.canvas !== undefined).slice(0, KEPT.canvas),
  ])
  return lastSeen.filter(member => !kept.has(member)).slice(KEPT.other)
}

export function createPool(until: AbortSignal): Pool {
  const members = new Map<Pooled, Member>()
  const byElement = new WeakMap<Element, Member>()
  let due = false
  let recovery: ReturnType<typeof setTimeout> | undefined
  let scrolling: ReturnType<typeof setTimeout> | undefined

  // `scrollMargin` reaches into the chat's own scroller, which `rootMargin` does not.
  const margins = { rootMargin: '600px', scrollMargin: '600px' }
  const observer = new IntersectionObserver(entries => {
    for (const { target, isIntersecting: near } of entries) {
      const member = byElement.get(target)
      if (member?.element !== target || member.near === near) continue
      if (near || member.near) member.seenAt = performance.now()
      member.passing = near && member.near === false
      member.near = near
      if (member.passing) waitForRest()
    }
    review()
  }, margins)

  function waitForRest(): void {
    clearTimeout(scrolling)
    scrolling = setTimeout(() => {
      for (const member of members.values()) member.passing = false
      review()
    }, SCROLLING.restMs)
  }

  function isInReach({ card, near, passing, seenAt }: Member): boolean {
    return near === true && (!passing || card.isOpen() || performance.now() - seenAt > SCROLLING.stayMs)
  }

  function decide(): void {
    due = false
    if (until.aborted || recovery !== undefined) return
    const placed = [...members.values()].filter(({ element }) => element)
    const inReplies = placed.filter(({ card }) => card.spec.place).sort((a, b) => byPlace(a.card.spec.place!, b.card.spec.place!))
    const wanted = new Set([
      ...placed.filter(member => placed.length <= KEPT.other || isInReach(member) || member.card.mustRun()),
      ...inReplies.slice(-NEWEST),
    ])
    for (const { card } of wanted) card.open()
    for (const { card } of surplus([...members.values()].filter(member => member.card.isOpen() && !wanted.has(member))))
      card.close()
    for (const { card, element } of members.values()) if (!element && !card.isOpen()) members.delete(card)
  }

  function review(): void {
    if (!due) queueMicrotask(decide)
    due = true
  }

  const closeAll = (): void => members.forEach(({ card }) => card.close())
  until.addEventListener('abort', () => {
    clearTimeout(recovery)
    clearTimeout(scrolling)
    observer.disconnect()
    closeAll()
  })

  return {
    review,
    place(card, element) {
      const before = members.get(card)
      if (before?.element) observer.unobserve(before.element)
      const member: Member = { card, element, seenAt: before?.near ? performance.now() : (before?.seenAt ?? 0) }
      members.set(card, member)
      if (element) {
        byElement.set(element, member)
        observer.observe(element)
      }
      review()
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
