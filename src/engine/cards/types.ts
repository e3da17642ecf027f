// What the parts of the card host share.
import type { Call } from '../../contract/call.ts'
import type { Place } from '../../contract/fence.ts'
import type { SettingsValues } from '../../contract/settings.ts'
import type { Fault } from '../../contract/source.ts'
import type { Store } from '../../utils/store.ts'
import type { Language, ThemeSnapshot } from '../../contract/theme.ts'
import type { Engine } from '../worker/client.ts'
import type { createPackages } from '../packages.ts'
import type { Heights } from './heights.ts'
import type { Parking } from './parking.ts'
import type { Offers } from './offers.ts'
import type { OpenLink } from './stateLinks.ts'
import type { Watchdog } from './watchdog.ts'

export interface CardSpec {
  /** Names the card for as long as it exists: its state, height and approval are kept under it. */
  readonly id: string
  /** The chat that its calls act for. */
  readonly chat: string
  readonly canvas?: string
  /** Where a reply holds it. A listing that the reader ran has no place. */
  readonly place?: Place
  /** The id of the `ask_with_card` call that it answers. */
  readonly form?: string
}

export interface CardView {
  /** It has had something to show. */
  readonly painted: boolean
  /** The current source is complete or unfinished, and has been run or has failed. */
  readonly settled: boolean
  readonly height?: number
  /** The first failure of the current source. Only a complete source has one. */
  readonly fault?: Fault
  /** The checker's words for a fault that the compiler words vaguely. */
  readonly explained?: { readonly fault: Fault; readonly exact: Fault }
  /** Why the plugin cannot show cards at all. It is not the card's fault. */
  readonly unavailable?: string
  /** Its frame had to go, and what the reader had in it could not be restored. */
  readonly startedFresh?: boolean
  /** It has no frame, because it may be what keeps freezing the page's cards. */
  readonly paused?: boolean
  /** Origins that it tried to reach. */
  readonly blocked: readonly string[]
}

export interface SendOptions {
  /** JSON for the model, which the reader's message does not show. */
  readonly data?: string
  /** Hears how far the message has come, in a page that can tell. Undefined when it no longer can. */
  readonly onState?: (state: 'queued' | 'sent' | 'withdrawn' | undefined) => void
}

/** What the card host needs from the page that it is in. */
export interface Surroundings {
  readonly call: Call
  readonly theme: Store<ThemeSnapshot>
  readonly language: Store<Language>
  /** Calls with effects wait for the reader, unless the card has just been written. The page must draw the bar that says so. */
  readonly holdsRevisits?: boolean
  /** Writes that are on their way to the host when the page closes are sent by the next page. */
  readonly outbox?: boolean
  readonly sendMessage: (chat: string, text: string, options?: SendOptions) => Promise<void>
}

/** Loaded once, when the first card needs it. */
export interface Toolkit {
  readonly runtime: string
  readonly engine: Engine
  readonly settings: Store<SettingsValues>
}

export interface Shared extends Surroundings {
  readonly toolkit: () => Promise<Toolkit>
  readonly offers: Offers
  readonly packages: ReturnType<typeof createPackages>
  readonly state: OpenLink
  readonly watchdog: Watchdog
  readonly heights: Heights
  /** Set for a scratch copy, which runs unseen and must have no effect. */
  readonly isScratch?: boolean
  readonly parking: Parking
}

/** Subscribes until `signal` aborts. */
export function follow<A>(store: Store<A>, signal: AbortSignal, listener: (value: A) => void): void {
  signal.addEventListener(
    'abort',
    store.subscribe(() => listener(store.get())),
  )
}
