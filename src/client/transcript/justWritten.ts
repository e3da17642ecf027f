// Gives a pass to the cards of a reply that has just been written, so that they act without waiting for the reader.
import * as Effect from 'effect/Effect'
import { useContext, useLayoutEffect } from 'react'
import { JUST_NOW_MS } from '../../engine/cards/passes.ts'
import { ReplyContext } from '../../layers/ReplyContext.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import type { Reply } from '../../services/page/Slots.ts'
import { Cards } from '../Cards.tsx'
import type { CardProps } from '../chrome/extras.tsx'

/** A quick model can finish a reply before the page first draws it, so being seen to stream is not the only sign. */
export function isJustWritten({ phase, finishedAt, turnIsOpen }: Pick<Reply, 'phase' | 'finishedAt' | 'turnIsOpen'>): boolean {
  if (finishedAt === undefined) return phase === 'streaming'
  return Date.now() - finishedAt < JUST_NOW_MS && (turnIsOpen === true || finishedAt >= performance.timeOrigin)
}

function GrantPass({ card }: CardProps): null {
  const reply = useContext(ReplyContext)
  const { chat, place } = card.spec
  const writing =
    reply && place && isJustWritten(reply) && [reply.turn, reply.step, place.turn, place.step, place.index].join('/')
  // A card in a reply with no place is a listing, and is there only because the reader pressed Run.
  const wasRun = reply !== undefined && place === undefined
  const finishedAt = reply?.finishedAt

  useLayoutEffect(() => void (wasRun && card.authority.passes.grant()), [card, wasRun])
  useLayoutEffect(() => {
    if (!writing || card.isTwin) return
    // It is named by its time too, because a branch of the chat has another id and the same times.
    const owners = finishedAt === undefined ? [chat] : [chat, finishedAt]
    card.authority.passes.grant(...owners.map(owner => `${owner}/${writing}`))
  }, [card, chat, writing, finishedAt])
  return null
}

export const justWrittenCards: Feature = feature({
  name: 'passes',
  needs: [Cards],
  start: Effect.flatMap(Cards, cards => cards.extend({ id: 'pass', place: 'below', Component: GrantPass })),
})
