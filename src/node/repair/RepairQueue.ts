// Holds reports of broken cards until the model may be told, and sends those of one reply as a single repair request.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Schedule from 'effect/Schedule'
import type * as Scope from 'effect/Scope'
import { nameOfCard, type RepairState } from '../../contract/calls/repair.ts'
import { Settings } from '../../services/host/Settings.ts'
import { type ChatClosed, type History, type Turn, Turns } from '../../services/host/Turns.ts'
import { createLatches } from '../latches.ts'
import { outcomesIn } from '../versions/ChatCards.ts'
import { repairNotice } from './notice.ts'
import { isAbout, mayReport, tagOf } from './record.ts'
import type { Report } from './reports.ts'

export interface HeldReport extends Report {
  /** Whether the card is still broken in this way. It is asked again just before the report is sent. */
  readonly isDue: Effect.Effect<boolean>
}

export class RepairQueue extends Context.Tag('dsh-live-ui/RepairQueue')<
  RepairQueue,
  {
    /** Sends the report once that is allowed, and calls `onState` with each change. Interrupting it withdraws the report. */
    readonly hold: (
      chat: string,
      report: HeldReport,
      onState: (state: RepairState) => void,
    ) => Effect.Effect<never, never, Scope.Scope>
    /** A turn is ending: these reports and the held ones go out together, before the host goes idle. */
    readonly endTurn: (chat: string, turn: Turn, reports: readonly Report[]) => Effect.Effect<void>
    /** The reader pressed Fix. Sends at once, unless that card's repair is under way. */
    readonly ask: (chat: string, report: Report) => Effect.Effect<void, ChatClosed>
  }
>() {}

/** How long a report waits for others of the same reply, and between looks at a chat that is busy. */
export const GATHER_MS = 400
/** After a restart, the host opens a chat only some time after a page shows it. */
const UNTIL_OPEN = Schedule.union(Schedule.exponential('100 millis'), Schedule.spaced('5 seconds'))
/** More would leave too little of the report for each. The rest go in the next round. */
const MOST_CARDS = 6

const isBusy = ({ turns, queued }: History): boolean => queued || turns.at(-1)?.state === 'running'

const make = Effect.gen(function* () {
  const turns = yield* Turns
  const settings = yield* Settings
  const { withPermits } = yield* Effect.makeSemaphore(1)
  const held = new Map<HeldReport, string>()
  const { watch, wake } = createLatches()
  /** By chat, the cards of requests that were sent and may not be in the log yet. */
  const sent = new Map<string, Set<string>>()

  const historyOf = (chat: string): Effect.Effect<History> => Effect.orDie(Effect.retry(turns.history(chat), UNTIL_OPEN))

  function isUnderway(chat: string, history: History, { card }: Report): boolean {
    const last = history.turns.at(-1)
    return (
      isBusy(history) && (sent.get(chat)?.has(nameOfCard(card)) === true || (last?.state === 'running' && isAbout(last, card)))
    )
  }

  const send = (chat: string, history: History, reports: readonly Report[], asked: boolean): Effect.Effect<void, ChatClosed> =>
    Effect.gen(function* () {
      const notice = repairNotice(reports, outcomesIn(history.turns), history.turns.at(-1)?.turn ?? 0, asked)
      const earlier = history.queued ? (sent.get(chat) ?? []) : []
      yield* turns.followUp(chat, { ...notice, tag: tagOf({ asked, entries: reports }) })
      sent.set(chat, new Set([...earlier, ...reports.map(({ card }) => nameOfCard(card))]))
      wake(chat)
    })

  /** Sends what is due. `ending` stands in for the last turn, which the log still shows as running when the host is about to close it. */
  const flush = (chat: string, fresh: readonly Report[], ending?: Turn): Effect.Effect<void> =>
    Effect.gen(function* () {
      const own = Array.from(held).flatMap(([report, owner]) => (owner === chat ? [report] : []))
      const due = yield* Effect.filter(own, report => report.isDue)
      const now = yield* turns.history(chat)
      const history = { ...now, turns: now.turns.map(turn => (turn.turn === ending?.turn ? ending : turn)) }
      if (history.delegated || isBusy(history)) return
      const allowed = [...fresh, ...due.filter(report => held.has(report))].filter(report =>
        mayReport(history.turns, report, settings.get().repairRounds),
      )
      const onePerCard = allowed.filter(
        (report, at) => allowed.findIndex(other => nameOfCard(other.card) === nameOfCard(report.card)) === at,
      )
      if (onePerCard.length > 0) yield* send(chat, history, onePerCard.slice(0, MOST_CARDS), false)
    }).pipe(
      withPermits(1),
      Effect.catchTag('ChatClosed', () => Effect.void),
    )

  const stateOf = (chat: string, report: HeldReport): Effect.Effect<RepairState> =>
    Effect.gen(function* () {
      const history = yield* historyOf(chat)
      const isDue = yield* report.isDue
      if (isUnderway(chat, history, report)) return 'repairing'
      return isDue && !history.delegated && mayReport(history.turns, report, settings.get().repairRounds) ? 'waiting' : 'manual'
    })

  return RepairQueue.of({
    hold: (chat, report, onState) =>
      Effect.gen(function* () {
        yield* Effect.acquireRelease(
          Effect.sync(() => held.set(report, chat)),
          () => Effect.sync(() => held.delete(report)),
        )
        const changed = yield* watch(chat)
        let told: RepairState | undefined
        while (true) {
          yield* changed.close
          const state = yield* stateOf(chat, report)
          if (state !== told) onState((told = state))
          if (state === 'manual') yield* changed.await
          else yield* Effect.sleep(GATHER_MS)
          if (state === 'waiting') yield* flush(chat, [])
        }
      }),

    endTurn: (chat, turn, reports) =>
      Effect.gen(function* () {
        if (!(yield* turns.history(chat)).queued) sent.delete(chat)
        yield* flush(chat, reports, turn)
        wake(chat)
      }).pipe(Effect.catchTag('ChatClosed', () => Effect.void)),

    ask: (chat, report) =>
      Effect.flatMap(turns.history(chat), history =>
        isUnderway(chat, history, report) ? Effect.void : send(chat, history, [report], true),
      ).pipe(withPermits(1)),
  })
})

export const layer: Layer.Layer<RepairQueue, never, Turns | Settings> = Layer.scoped(RepairQueue, make)
