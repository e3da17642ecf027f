// Repair in the page: a failing card tells the node half, and a replaced one folds away.
import * as Effect from 'effect/Effect'
import { feature, type Feature } from '../../services/Graph.ts'
import { Cards } from '../Cards.tsx'
import { Caller } from '../Caller.ts'
import { addStyles } from '../ui/page.ts'
import css from './repair.css'
import { Replaced, watchReplaced } from './Replaced.tsx'
import { Report } from './Report.tsx'

const repair = feature({
  name: 'repair',
  needs: [Cards, Caller],
  start: Effect.gen(function* () {
    const cards = yield* Cards
    const { call } = yield* Caller
    const replacedIn = watchReplaced(call)
    yield* addStyles(css)
    yield* cards.extend({ id: 'report', place: 'error', Component: ({ card }) => <Report call={call} card={card} /> })
    yield* cards.extend({
      id: 'replaced',
      place: 'above',
      Component: ({ card }) => <Replaced card={card} names={replacedIn(card.spec.chat)} />,
    })
  }),
})

export const features: readonly Feature[] = [repair]
