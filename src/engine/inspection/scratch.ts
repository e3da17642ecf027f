// A scratch copy of a card: it runs unseen, and can change nothing of the reader's.
// Its stored values are its own, its calls with effects wait for ever, and its frame shows no dialog and makes no sound.
import type { InspectionJob } from '../../contract/calls/inspection.ts'
import type { Changes } from '../../contract/calls/state.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import { createStore } from '../../utils/store.ts'
import type { Card } from '../cards/card.ts'
import type { CardHost } from '../cards/host.ts'
import { within } from './frame.ts'

/** How long a copy that does not answer is left running. The watchdog ends a hang well before that. */
const LINGER_MS = 30_000

export interface ScratchOptions {
  readonly width: number
  /** With a height the copy fills it, as a canvas fills its panel. */
  readonly height?: number
  readonly theme?: ThemeSnapshot
  /** The copy starts with this card's plain state. */
  readonly from?: Card
  readonly stored: Changes
}

/** Returns the copy, and the way to end it. */
export function openScratch(
  host: CardHost,
  { chat, canvas, source }: InspectionJob,
  { width, height, theme, from, stored }: ScratchOptions,
): { readonly card: Card; readonly end: () => void } {
  const card = host.twinOf(from ?? { id: 'scratch', chat, canvas }, {
    isScratch: true,
    sendMessage: async () => {},
    heights: { get: () => undefined, set() {} },
    ...(theme && { theme: createStore(theme) }),
  })
  card.stored.isolate(stored)
  card.layout.set(height === undefined ? 'fit' : 'fill')
  card.setSource(source)

  // Chromium gives one animation frame a second to a frame that is outside the viewport, covered, or wholly transparent. So the
  // copy lies on top, too faint to see. It is not inert, which would turn off the probes' hit tests.
  const room = Object.assign(document.createElement('div'), { ariaHidden: 'true', className: 'lui-scratch' })
  room.style.cssText = `position:fixed;top:0;left:0;z-index:2147483647;opacity:0.005;pointer-events:none;width:${width}px`
  function fit(): void {
    room.style.height = `${height ?? card.view.get().height ?? 1}px`
    if (card.frame) card.frame.element.tabIndex = -1
  }
  fit()
  const unsubscribe = card.view.subscribe(fit)
  document.body.append(room)
  const detach = card.attach(room)

  function remove(): void {
    unsubscribe()
    detach()
    room.remove()
  }
  // A copy that hangs has frozen every card's frame. Removed at once, it would leave the watchdog to blame one of the reader's.
  const answered = (): Promise<unknown> =>
    card.frame?.ask('inspector', { kind: 'rest', ms: 0 }).catch(() => {}) ?? Promise.resolve()
  return { card, end: () => void within(LINGER_MS, answered()).then(remove) }
}
