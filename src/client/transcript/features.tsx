// Inline cards: the fences of every reply become cards.
import * as Effect from 'effect/Effect'
import { useEffect } from 'react'
import { feature, type Feature } from '../../services/Graph.ts'
import { Slots } from '../../services/page/Slots.ts'
import { Caller } from '../Caller.ts'
import { Cards } from '../Cards.tsx'
import { ReplyView } from './ReplyView.tsx'
import { drawing, undrawnCards } from './undrawn.ts'

const inlineCards = feature({
  name: 'inline cards',
  needs: [Caller, Cards, Slots],
  start: Effect.gen(function* () {
    const cards = yield* Cards
    const slots = yield* Slots
    const { call } = yield* Caller
    yield* slots.drawReplies(function Replies(props) {
      useEffect(() => drawing.set(true), [])
      return (
        <cards.Provider>
          <ReplyView {...props} call={call} />
        </cards.Provider>
      )
    })
    yield* Effect.addFinalizer(() => Effect.sync(() => drawing.set(false)))
  }),
})

export const features: readonly Feature[] = [inlineCards, undrawnCards]
