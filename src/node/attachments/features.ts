// Attachments to the reader's next message, and their chips in the page.
import * as Effect from 'effect/Effect'
import { RemoveChip, WatchChips } from '../../contract/calls/attachments.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { Turns } from '../../services/host/Turns.ts'
import { follow } from '../transport/follow.ts'
import { Router } from '../transport/Router.ts'
import { Attachments, layer } from './Attachments.ts'
import { cardMessages } from './messages.ts'

const chips = Effect.gen(function* () {
  const router = yield* Router
  const { waiting, removeChip } = yield* Attachments
  yield* router.serve(WatchChips, ({ chat }, emit) =>
    follow([waiting], () => emit((waiting.get().get(chat) ?? []).flatMap(({ key, chip }) => (chip ? { key, ...chip } : [])))),
  )
  yield* router.serve(RemoveChip, ({ chat, key }) =>
    Effect.as(
      Effect.sync(() => removeChip(chat, key)),
      null,
    ),
  )
})

export const features: readonly Feature[] = [
  derived(Attachments, [Turns], layer),
  feature({ name: 'chips', needs: [Router, Attachments], start: chips }),
  cardMessages,
]
