// A picture of a running card, as it looks now.
import * as Schema from 'effect/Schema'
import type { PictureRequest } from '../../contract/frameTools.ts'
import type { Card } from '../cards/card.ts'
import { askFrame, frameOf } from './frame.ts'

/** The longest side that every browser's canvas can have. */
const LONGEST_SIDE = 16_000

/** Hosts refuse an image of over 2000 px, and a model reads less than that. */
export const FOR_THE_MODEL = { scale: 1, longestSide: 1600, hidePasswords: true } as const

/** A frame is transparent, so a picture needs the colour that shows through it. */
function groundBehind(frame: Element): string {
  for (let at = frame.parentElement; at; at = at.parentElement) {
    const { backgroundColor } = getComputedStyle(at)
    if (backgroundColor.startsWith('rgb(')) return backgroundColor
  }
  return 'white'
}

/**
 * A PNG of all of the card, at the screen's resolution. Rejects if the card has no frame.
 *
 *   pictureOf(card, { box: { height: 450 }, longestSide: 320 })   // a thumbnail of its top
 */
export async function pictureOf(card: Card, options: Partial<PictureRequest> = {}): Promise<Blob> {
  const ground = options.ground ?? groundBehind(frameOf(card).element)
  const request = { scale: devicePixelRatio, longestSide: LONGEST_SIDE, hidePasswords: false, ...options, ground }
  return new Blob([await askFrame(card, 'picture', request, Schema.instanceOf(Blob))], { type: 'image/png' })
}
