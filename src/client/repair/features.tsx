// Repair in the page: a failing card tells the node half.
import * as Effect from 'effect/Effect'
import { feature, type Feature } from '../../services/Graph.ts'
import { Cards } from '../Cards.tsx'
import { Caller } from '../Caller.ts'
import { Report } from './Report.tsx'

const repair = feature({
  name: 'repair',
  needs: [Cards, Caller],
  start: Effect.gen(function* () {
    const cards = yield* Cards
    const { call } = yield* Caller
    yield* cards.extend({ id: 'report', place: 'error', Component: ({ card }) => <Report call={call} card={card} /> })
  }),
})

export const features: readonly Feature[] = [repair]
