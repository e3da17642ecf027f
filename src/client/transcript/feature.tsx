// Inline cards: the fences of every reply become cards.
import * as Effect from 'effect/Effect'
import { feature, type Feature } from '../../services/Graph.ts'
import { Slots } from '../../services/Slots.ts'
import { Cards } from '../Cards.tsx'
import { ReplyView } from './ReplyView.tsx'

export const inlineCards: Feature = feature({
  name: 'inline cards',
  needs: [Cards, Slots],
  start: Effect.gen(function* () {
    const cards = yield* Cards
    const slots = yield* Slots
    yield* slots.drawReplies(props => (
      <cards.Provider>
        <ReplyView {...props} cards={cards} />
      </cards.Provider>
    ))
  }),
})
