// What is asked of the page in which the command, or the node half with no reader's page, runs cards. Types only.
import type { Inspection, InspectionJob } from './calls/inspection.ts'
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
  /** Carries out one job of `inspect_card`, on a copy of its own. */
  readonly look: (job: InspectionJob) => Promise<Inspection>
}

/** A job for the thread that drives the local browser. */
export interface LocalRequest {
  readonly job: InspectionJob
  /** When the answer is due, by `Date.now()`. It also tells one request from another. */
  readonly until: number
  readonly cdn: string
  /** The folder whose files the card may read. */
  readonly workspace?: string
}

export interface LocalAnswer {
  readonly inspection?: Inspection
  /** Why there is none. */
  readonly problem?: string
}
