// A chat's inline cards by name, with their current source. It reads the chat's whole log, so it needs no page, and a card that
// was compacted out of the model's context is still there.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { Fence, Place } from '../../contract/fence.ts'
import {
  cardAt,
  currentVersions,
  fencesOf,
  findCard,
  idOf,
  type Outcome,
  resolveFences,
  type Version,
} from '../../markdown/versions.ts'
import { type ChatClosed, type Reply, type Turn, Turns } from '../../services/host/Turns.ts'
import { repairsIn } from '../repair/record.ts'

export interface ChatCard extends Version {
  /** What the model writes after `id=` to name this card and no other. */
  readonly id: string
}

export class ChatCards extends Context.Tag('dsh-live-ui/ChatCards')<
  ChatCards,
  {
    /** The current version of each card. The one that was written or changed last is at the end. */
    readonly list: (chat: string) => Effect.Effect<readonly ChatCard[], ChatClosed>
    /** The card that a patch with this `id` would change. Without one, the newest. */
    readonly find: (chat: string, id?: string) => Effect.Effect<ChatCard | undefined, ChatClosed>
    /** The card that has any of its versions at `place`. */
    readonly at: (chat: string, place: Place) => Effect.Effect<ChatCard | undefined, ChatClosed>
  }
>() {}

const parsed = new WeakMap<Reply, readonly Fence[]>()

/** Every fence of these turns, in order. A reply is parsed once, and gives the same objects each time. */
export const fencesIn = (turns: readonly Turn[]): Fence[] =>
  turns.flatMap(turn =>
    turn.replies.flatMap(reply => {
      if (!parsed.has(reply)) {
        const fences = fencesOf(turn.turn, reply.step, reply.texts, reply.unfinished)
        parsed.set(
          reply,
          fences.map(fence => ({ ...fence, repairs: repairsIn(turn) })),
        )
      }
      return parsed.get(reply)!
    }),
  )

/** By a chat's first fence, so that each chat's outcomes are kept for as long as its log is. */
const resolved = new WeakMap<Fence, readonly Outcome[]>()

export function outcomesIn(turns: readonly Turn[]): readonly Outcome[] {
  const fences = fencesIn(turns)
  if (!fences[0]) return []
  const outcomes = resolveFences(fences, resolved.get(fences[0]))
  resolved.set(fences[0], outcomes)
  return outcomes
}

const make = Effect.map(Turns, turns => {
  const outcomesOf = (chat: string): Effect.Effect<readonly Outcome[], ChatClosed> => Effect.map(turns.logged(chat), outcomesIn)
  const named = (outcomes: readonly Outcome[], card: Version | undefined): ChatCard | undefined =>
    card && { ...card, id: idOf(currentVersions(outcomes), card) }

  return ChatCards.of({
    list: chat =>
      Effect.map(outcomesOf(chat), outcomes =>
        currentVersions(outcomes).map((card, _, all) => ({ ...card, id: idOf(all, card) })),
      ),
    find: (chat, id) => Effect.map(outcomesOf(chat), outcomes => named(outcomes, findCard(currentVersions(outcomes), id))),
    at: (chat, place) => Effect.map(outcomesOf(chat), outcomes => named(outcomes, cardAt(outcomes, place))),
  })
})

export const layer: Layer.Layer<ChatCards, never, Turns> = Layer.effect(ChatCards, make)
