// Shows what waits to go with the reader's next message, over the composer.
import * as Effect from 'effect/Effect'
import { type ReactNode, useEffect, useState } from 'react'
import { type Chip, WatchChips } from '../../contract/calls/attachments.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { Boundary } from '../../layers/Boundary.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Slots } from '../../services/page/Slots.ts'
import { Caller } from '../Caller.ts'
import { onDemand } from '../onDemand.tsx'

const Chips = onDemand(async () => (await import('./Chips.tsx')).Chips)

const start = Effect.gen(function* () {
  const { call } = yield* Caller

  function Waiting({ chat }: { readonly chat: string }): ReactNode {
    const [chips, setChips] = useState<readonly Chip[]>([])
    useEffect(() => keepWatching(call, WatchChips, { chat }, { onPiece: setChips }), [chat])
    return chips.length > 0 && <Chips call={call} chat={chat} chips={chips} />
  }

  yield* (yield* Slots).add(
    // Ahead of the host's queue, which is drawn to rest on the composer.
    { name: 'conversation.input.dock', id: 'live-ui-chips', order: 15 },
    ({ sessionId }: { sessionId: string }) => (
      <Boundary>
        <Waiting key={sessionId} chat={sessionId} />
      </Boundary>
    ),
  )
})

export const features: readonly Feature[] = [feature({ name: 'chips', needs: [Slots, Caller], start })]
