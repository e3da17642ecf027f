// While the reader looks at an earlier version, Copy and Export act on that and not on the card behind it.
import type { Card } from '../../engine/cards/card.ts'

const previews = new WeakMap<Card, Card | undefined>()

export const setPreview = (card: Card, preview: Card | undefined): void => void previews.set(card, preview)

export const onScreen = (card: Card): Card => previews.get(card) ?? card
