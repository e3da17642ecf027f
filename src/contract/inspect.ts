// What the command asks of the page in which it runs cards. Types only.
import type { CardSource, Fault } from './source.ts'

export interface CardStatus {
  readonly fault?: Fault
  /** Why the page cannot run cards at all. */
  readonly unavailable?: string
  readonly height: number
  /** The calls that were left waiting, because only dsh could answer them. */
  readonly unanswered: readonly string[]
}

/** Whether a program reached the screen, and if not, why. */
export interface Ran {
  readonly ok: boolean
  readonly why?: string
}

/** `globalThis.liveUiInspect`. It holds one card at a time. */
export interface InspectPage {
  /** Starts a frame with no source and no state. With `height`, the card fills that, as a canvas does. */
  readonly open: (size: { readonly width: number; readonly height?: number }) => void
  /** Resolves once the source has run. Undefined if it held nothing new. */
  readonly run: (source: CardSource) => Promise<Ran | undefined>
  /** Resolves once the frame has the CSS that it asked for, with whether it had to wait. */
  readonly styled: () => Promise<boolean>
  readonly setHeight: (height: number) => void
  readonly status: () => CardStatus
}
