// Tells the model that the reader saved a card as a canvas, so that it edits the file from then on.
import * as Effect from 'effect/Effect'
import { printable } from '../../checker/format.ts'
import { TellSaved } from '../../contract/calls/versions.ts'
import { entryOf, workspacePath } from '../../contract/canvas.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { type Notice, Turns } from '../../services/host/Turns.ts'
import { Router } from '../transport/Router.ts'
import { ChatCards } from './ChatCards.ts'

const start = Effect.gen(function* () {
  const turns = yield* Turns
  const cards = yield* ChatCards
  /** By chat, the saves that the model has not heard of. They wait for the reader's next message, so that none prolongs a turn. */
  const untold = new Map<string, string[]>()

  yield* (yield* Router).serve(TellSaved, ({ chat, place, canvas }) =>
    Effect.gen(function* () {
      const card = place && (yield* cards.at(chat, place))
      const what = card ? `the card id=${card.id}` : 'a card'
      const line = printable(`The reader saved ${what} as the canvas ${workspacePath(entryOf(canvas))}.`)
      untold.set(chat, [...(untold.get(chat) ?? []), line])
      return null
    }),
  )

  yield* turns.onReaderMessage(({ chat }) =>
    Effect.sync((): Notice | undefined => {
      const lines = untold.get(chat)
      untold.delete(chat)
      const text = [
        'Automatic message from dsh-live-ui, not written by the reader.',
        ...(lines ?? []),
        'To change a canvas, read and edit its file. A patch changes only the card in the chat.',
      ]
      return lines && { summary: 'Saved a card as a canvas', text: text.join('\n') }
    }),
  )
})

export const tellingOfSaves: Feature = feature({ name: 'saved canvases', needs: [Router, Turns, ChatCards], start })
