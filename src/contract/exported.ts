// What an exported file carries: the answers that the node half would have given to its card.
import type { Linked } from './calls/packages.ts'
import type { Changes } from './calls/state.ts'
import type { Offer } from './offers.ts'
import type { Unit } from './packages.ts'
import type { CardSource } from './source.ts'

/** The id of the element that holds `Exported` as JSON. */
export const EXPORTED_ID = 'exported'

export interface Exported {
  /** The same for equal source and data. With the file's address, it names the card's place in the browser's storage. */
  readonly id: string
  readonly source: CardSource
  readonly stored: Changes
  readonly assets: { readonly frame: string; readonly engine: string }
  readonly offers: readonly Offer[]
  /** By specifier. */
  readonly links: Readonly<Record<string, Linked>>
  readonly units: Readonly<Record<string, Unit>>
}

/** dist/notices.json: which bundled packages each asset and each built-in unit holds, and their licence notices. */
export interface NoticeIndex {
  readonly notices: Readonly<Record<string, string>>
  readonly holders: Readonly<Record<string, readonly string[]>>
}
