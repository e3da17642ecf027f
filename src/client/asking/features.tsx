// Asking in the page: the model's forms, and the line that tells what became of a card's message.
import * as Effect from 'effect/Effect'
import type { ReactNode } from 'react'
import { ASK_TOOL } from '../../contract/calls/asking.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Slots } from '../../services/page/Slots.ts'
import { Caller } from '../Caller.ts'
import { withCardHost } from '../cardHost.tsx'
import { Cards } from '../Cards.tsx'
import type { CardProps } from '../chrome/extras.tsx'
import { onDemand } from '../onDemand.tsx'
import { useStore } from '../ui/words.ts'

const Form = withCardHost(async () => (await import('./Form.tsx')).Form)
const MessageLine = onDemand(async () => (await import('./MessageLine.tsx')).MessageLine)

const forms = Effect.gen(function* () {
  const cards = yield* Cards
  const { call } = yield* Caller
  yield* (yield* Slots).drawToolCalls(ASK_TOOL, 'source', toolCall => (
    <cards.Provider>
      <Form call={call} toolCall={toolCall} />
    </cards.Provider>
  ))
})

function LastMessage({ card }: CardProps): ReactNode {
  const message = useStore(card.activity.lastMessage)
  return message && <MessageLine card={card} message={message} />
}

export const features: readonly Feature[] = [
  feature({ name: 'forms', needs: [Cards, Caller, Slots], start: forms }),
  feature({
    name: 'message line',
    needs: [Cards],
    start: Effect.flatMap(Cards, cards => cards.extend({ id: 'message', place: 'below', Component: LastMessage })),
  }),
]
