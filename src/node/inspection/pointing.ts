// Attaches the element that the reader pointed at to their next message.
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import { PointAt, SendCrop } from '../../contract/calls/inspection.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import type { Notice } from '../../services/host/Turns.ts'
import { Attachments } from '../attachments/Attachments.ts'
import { Router } from '../transport/Router.ts'
import { ChatCards } from '../versions/ChatCards.ts'
import { asLine, asReport, describeElement, sourceAt } from './report.ts'
import { canvasTarget, cardTarget } from './targets.ts'

/** The longest that a message waits for a crop that is still being drawn. */
const CROP_MS = 4000
const MOST_AWAITED_CROPS = 20

const start = Effect.gen(function* () {
  const router = yield* Router
  const cards = yield* ChatCards
  const attachments = yield* Attachments
  const crops = new Map<number, Deferred.Deferred<string | null>>()
  let lastId = 0

  yield* router.serve(PointAt, ({ chat, canvas, place, source, tag, text, label, key, position }) =>
    Effect.gen(function* () {
      const id = ++lastId
      const crop = yield* Deferred.make<string | null>()
      crops.set(id, crop)
      crops.delete(id - MOST_AWAITED_CROPS)
      const at = sourceAt(position, source)
      const items = [asLine(describeElement(tag, text)), ...(at ? [`${at.where}\n  | ${at.code}`] : [])]

      // The card is named only now: when the reader pointed, its reply may not have reached the chat's log.
      const notice: Effect.Effect<Notice> = Effect.gen(function* () {
        const card = place && (yield* Effect.orElseSucceed(cards.at(chat, place), () => undefined))
        const subject =
          canvas === undefined
            ? card
              ? cardTarget(card).subject
              : 'A listing that they ran'
            : canvasTarget(canvas, source).subject
        const png = yield* Effect.orElseSucceed(Effect.timeout(Deferred.await(crop), CROP_MS), () => null)
        const opening = `Automatic note from dsh-live-ui, not written by the reader. Their message is about an element that they pointed at. ${subject}.`
        return {
          summary: `Pointed at: ${label}`,
          text: asReport(opening, [{ title: 'The element, and the source that made it:', items, weight: 1 }]),
          pictures: png ? [Buffer.from(png, 'base64')] : [],
        }
      })
      attachments.add(chat, { key: `point ${key}`, chip: { kind: 'element', label }, notice })
      return id
    }),
  )

  yield* router.serve(SendCrop, ({ id, picture }) => {
    const crop = crops.get(id)
    crops.delete(id)
    return Effect.as(crop ? Deferred.succeed(crop, picture) : Effect.void, null)
  })
})

export const pointing: Feature = feature({ name: 'pointing', needs: [Router, ChatCards, Attachments], start })
