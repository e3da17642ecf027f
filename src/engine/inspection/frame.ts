// What inspection, pointing and pictures need of a card's running frame.
import * as Schema from 'effect/Schema'
import type { FrameToolName, FrameToolRequests } from '../../contract/frameTools.ts'
import type { Position } from '../../contract/source.ts'
import type { Card } from '../cards/card.ts'
import type { CardFrame } from '../cards/frame.ts'

export function frameOf(card: Card): CardFrame {
  if (!card.frame) throw new Error('The card is not running.')
  return card.frame
}

/** Asks a tool in the card's frame, and checks that the answer has the expected shape. */
export async function askFrame<Name extends FrameToolName, A>(
  card: Card,
  tool: Name,
  request: FrameToolRequests[Name],
  answer: Schema.Schema<A>,
): Promise<A> {
  const value = await frameOf(card).ask(tool, request)
  if (Schema.is(answer)(value)) return value
  throw new Error("The card's frame gave an answer that makes no sense.")
}

/** The place in the source of the first of these JSX elements that is still there. */
export const positionOf = (card: Card, sites: readonly string[]): Promise<Position | undefined> =>
  frameOf(card).jobs.locateElement(sites)

export const sleep = (ms: number): Promise<undefined> => new Promise(resolve => setTimeout(resolve, ms, undefined))

/** The result of the work, or undefined if it takes longer than `ms`. The work itself goes on. */
export function within<A>(ms: number, work: Promise<A>): Promise<A | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
