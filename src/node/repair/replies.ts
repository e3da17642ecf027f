// What is wrong with a turn's cards and patches, as far as the chat's log and the checker can tell without a page.
import * as Effect from 'effect/Effect'
import { inlineSource } from '../../contract/source.ts'
import { cardAt, comparePlaces, currentVersions, type Outcome } from '../../markdown/versions.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Settings } from '../../services/host/Settings.ts'
import { type Notice, type Turn, Turns } from '../../services/host/Turns.ts'
import { Checker } from '../Checker.ts'
import { outcomesIn } from '../versions/ChatCards.ts'
import { unappliedNotice } from './notice.ts'
import { describeFailure } from './patches.ts'
import { isAbout, sinceReader } from './record.ts'
import { RepairQueue } from './RepairQueue.ts'
import { patchReport, type Report, staticReport } from './reports.ts'

/** The patches that changed nothing, less those whose card the model has since written whole. */
function unappliedPatches(outcomes: readonly Outcome[]): Outcome[] {
  return outcomes.filter(({ fence, version }) => {
    if (fence.kind !== 'patch' || version) return false
    let later = cardAt(outcomes, fence.place)
    while (later?.edits) later = later.previous
    return !later || comparePlaces(later.place, fence.place) < 0
  })
}

export const checkingReplies: Feature = feature({
  name: 'repair',
  needs: [Turns, RepairQueue, Checker, Settings],
  start: Effect.gen(function* () {
    const turns = yield* Turns
    const queue = yield* RepairQueue
    const checker = yield* Checker
    const settings = yield* Settings

    /** A version that the same turn went on to change is not checked. */
    const reportsOn = (chat: string, { turn }: Turn): Effect.Effect<Report[]> =>
      Effect.gen(function* () {
        const outcomes = outcomesIn(yield* Effect.orElseSucceed(turns.logged(chat), () => []))
        const reports = unappliedPatches(outcomes).flatMap(
          outcome => (outcome.fence.place.turn === turn && patchReport(outcome)) || [],
        )
        for (const version of currentVersions(outcomes).filter(({ place }) => place.turn === turn)) {
          const source = inlineSource(version.source, 'complete')
          const report = staticReport(version.place, source, yield* checker.findings(source, chat))
          if (report) reports.push(report)
        }
        return reports
      })

    yield* turns.onTurnEnd(({ chat, turn }) =>
      Effect.gen(function* () {
        const isWanted = settings.get().repairRounds > 0 && turn.state !== 'stopped' && turn.state !== 'failed'
        yield* queue.endTurn(chat, turn, isWanted ? yield* reportsOn(chat, turn) : [])
      }),
    )
  }),
})

/** `turns` end with the one that the reader's new message starts, which does not hold that message yet. */
function untoldPatches(turns: readonly Turn[]): Notice | undefined {
  const recent = sinceReader(turns)
  const outcomes = outcomesIn(turns)
  const untold = unappliedPatches(outcomes).filter(
    ({ fence: { place } }) => recent[0] && place.turn >= recent[0].turn && !recent.some(turn => isAbout(turn, place)),
  )
  const broken = untold.map(({ fence, failure }) => ({
    card: fence.place,
    details: failure ? describeFailure(failure) : 'It was stopped before its end.',
  }))
  return broken.length > 0 ? unappliedNotice(broken, outcomes) : undefined
}

/** A patch that was stopped, or failed with no round left, starts no turn. The model must still learn that its card is unchanged. */
export const tellingOfPatches: Feature = feature({
  name: 'unapplied patches',
  needs: [Turns],
  start: Effect.flatMap(Turns, turns =>
    turns.onReaderMessage(({ chat }) =>
      Effect.match(turns.logged(chat), { onSuccess: untoldPatches, onFailure: () => undefined }),
    ),
  ),
})
