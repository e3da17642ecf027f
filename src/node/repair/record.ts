// What a chat's history says about repairs. Each request is tagged in the chat's own log, so the record outlives reloads and
// restarts, is the same in every tab, and holds only requests that reached the model.
import { type CardRef, nameOfCard } from '../../contract/calls/repair.ts'
import type { Place } from '../../contract/fence.ts'
import type { Turn } from '../../services/host/Turns.ts'

/** One error of one card. */
export interface Entry {
  readonly card: CardRef
  /** The same for the same fault of the same source. */
  readonly key: string
}

interface Request {
  /** The reader pressed Fix, so it costs no round. */
  readonly asked: boolean
  readonly entries: readonly Entry[]
}

const TAG = 'repair/1:'

export const tagOf = ({ asked, entries }: Request): string =>
  TAG + JSON.stringify({ asked, entries: entries.map(({ card, key }) => ({ card, key })) })

const requestsIn = (turn: Turn): Request[] =>
  turn.tags.flatMap(tag => (tag.startsWith(TAG) ? [JSON.parse(tag.slice(TAG.length)) as Request] : []))

const entriesIn = (turn: Turn): Entry[] => requestsIn(turn).flatMap(request => request.entries)

/** The fences that the model was asked to repair in this turn. */
export const repairsIn = (turn: Turn): Place[] => entriesIn(turn).flatMap(({ card }) => ('canvas' in card ? [] : [card]))

export const isAbout = (turn: Turn, card: CardRef): boolean =>
  entriesIn(turn).some(entry => nameOfCard(entry.card) === nameOfCard(card))

/** The reader's last message, and every turn since. */
export const sinceReader = (turns: readonly Turn[]): readonly Turn[] =>
  turns.slice(
    Math.max(
      0,
      turns.findLastIndex(turn => turn.byReader),
    ),
  )

/** Whether the model may be asked about this error with no word from the reader. */
export function mayReport(turns: readonly Turn[], { card, key }: Entry, rounds: number): boolean {
  const recent = sinceReader(turns)
  const spent = recent.flatMap(requestsIn).filter(request => !request.asked).length
  if (spent >= rounds || recent.length === 0 || recent.some(({ state }) => state === 'stopped' || state === 'failed'))
    return false
  // A canvas outlasts the reader's messages, and so do its errors. A card written again for a new message is a new card.
  if (('canvas' in card ? turns : recent).flatMap(entriesIn).some(entry => entry.key === key)) return false
  if ('canvas' in card) return true
  // A reply stays the newest while only repairs of its other cards follow it.
  const later = turns.filter(({ turn }) => turn > card.turn)
  return later.every(turn => !turn.byReader && requestsIn(turn).length > 0 && !isAbout(turn, card))
}
