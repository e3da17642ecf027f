import type { Card } from '../../engine/cards/card.ts'

/** The source of an inline card, or of a canvas's own file. */
export function entryText(card: Card): string {
  const source = card.source.get()
  return source?.files[source.entry] ?? ''
}
