// Adds Share and Add to library to every card's menu. Their code loads with the first card.
import * as Effect from 'effect/Effect'
import { feature, type Feature } from '../../services/Graph.ts'
import { Caller } from '../Caller.ts'
import { Cards } from '../Cards.tsx'
import { onDemand } from '../onDemand.tsx'

const CardSharing = onDemand(async () => (await import('./CardSharing.tsx')).CardSharing)

const start = Effect.gen(function* () {
  const cards = yield* Cards
  const { call } = yield* Caller
  for (const place of ['menu', 'below'] as const)
    yield* cards.extend({
      id: `sharing-${place}`,
      place,
      Component: props => <CardSharing {...props} call={call} place={place} />,
    })
})

export const features: readonly Feature[] = [feature({ name: 'sharing', needs: [Cards, Caller], start })]
