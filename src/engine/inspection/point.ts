// The reader points at an element of a card, and it is attached to their next message.
import * as Schema from 'effect/Schema'
import type { Call } from '../../contract/call.ts'
import { Described, PointAt, SendCrop } from '../../contract/calls/inspection.ts'
import type { Card } from '../cards/card.ts'
import { toBase64 } from '../../utils/toBase64.ts'
import { askFrame, positionOf } from './frame.ts'
import { FOR_THE_MODEL, pictureOf } from './picture.ts'

/** How much of its surroundings the crop shows on each side of the element. */
const MARGIN = 24
const MOST_TEXT = 300

const size = Schema.Finite
const Picked = Schema.Struct({
  ...Described,
  index: Schema.Int,
  sites: Schema.Array(Schema.String),
  box: Schema.Struct({ x: size, y: size, width: size, height: size }),
})
export type Picked = typeof Picked.Type

/** Resolves with what the reader picks, or null when they give up. */
export const pick = (card: Card): Promise<Picked | null> => askFrame(card, 'inspector', { kind: 'point' }, Schema.NullOr(Picked))

/** Passes on a key that was pressed in the page. Resolves with words for the element that is marked now. */
export const pressWhilePointing = (card: Card, key: string, shiftKey = false): Promise<string> =>
  askFrame(card, 'inspector', { kind: 'pointKey', key, shiftKey }, Schema.String)

async function crop(card: Card, { x, y, width, height }: Picked['box']): Promise<string> {
  const [left, top] = [Math.max(0, x - MARGIN), Math.max(0, y - MARGIN)]
  const box = { x: left, y: top, width: x + width + MARGIN - left, height: y + height + MARGIN - top }
  return toBase64(await pictureOf(card, { ...FOR_THE_MODEL, scale: 2, longestSide: 1000, box }))
}

/** Resolves once the chip is there. The crop follows, since a large card takes a while to draw. */
export async function attach(call: Call, card: Card, { tag, text, index, sites, box }: Picked, label: string): Promise<void> {
  const { chat, canvas, place, id: cardId } = card.spec
  const id = await call(PointAt, {
    chat,
    canvas,
    place,
    source: card.source.get()!,
    tag: tag.slice(0, 40),
    text: text.slice(0, MOST_TEXT),
    label,
    key: `${cardId} ${index}`,
    position: await positionOf(card, sites),
  })
  void crop(card, box)
    .catch(() => null)
    .then(picture => call(SendCrop, { id, picture }))
    .catch(() => {})
}
