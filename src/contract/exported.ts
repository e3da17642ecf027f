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

/**
 * Bytes stand in elements of their own, before the card's script: one for each piece, as base64. So no string holds a whole
 * file, and a piece is handed to the card just as it is stored.
 */
export const BYTES_AFTER = '<main></main>\n'
export const pieceId = (file: string | number, offset: number): string => `piece-${file}-${offset}`
export const pieceElement = (id: string, base64: string): string => `<script type="text/plain" id="${id}">${base64}</script>\n`

/** The id of the element that holds `ExportedPath[]` as JSON. Only an export with the reader's data has it. */
export const PATHS_ID = 'paths'

/** What was at a path that the card had read. A file's pieces are named by its index in the list. */
export type ExportedPath = { readonly path: string } & (
  | { readonly is: 'file'; readonly size: number; readonly journalSize?: number }
  | { readonly is: 'folder'; readonly entries: readonly unknown[] }
  | { readonly is: 'missing' }
)
