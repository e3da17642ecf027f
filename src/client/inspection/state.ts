// Which card the reader points in, and which is being saved as a picture. A page has at most one of each.
import type { Card } from '../../engine/cards/card.ts'
import { createStore } from '../../utils/store.ts'

export interface CardRequest {
  readonly card: Card
}

export const pointing = createStore<CardRequest | undefined>(undefined)
export const saving = createStore<CardRequest | undefined>(undefined)

/** The icon of Point, and of the chip that it leaves. */
export const POINTER =
  'M6.5 6.5 14 9.3l-3.4 1.3L9.3 14zM12 5V3.5A1.5 1.5 0 0 0 10.5 2h-7A1.5 1.5 0 0 0 2 3.5v7A1.5 1.5 0 0 0 3.5 12H5'
