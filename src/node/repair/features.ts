// Repair: errors reach the model from the end of a reply, from the page, and from a write to a canvas.
import * as Effect from 'effect/Effect'
import { ExplainFault, type Failed, nameOfCard, ReportFault, RequestFix, WatchReplaced } from '../../contract/calls/repair.ts'
import { isError } from '../../contract/finding.ts'
import { inlineSource } from '../../contract/source.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Turns } from '../../services/host/Turns.ts'
import { readCanvas } from '../canvas/disk.ts'
import { Checker, layer as checkerLayer } from '../Checker.ts'
import { Router } from '../transport/Router.ts'
import { Ledger, layer as ledgerLayer } from './Ledger.ts'
import { cardsOf } from './record.ts'
import { digest, type Report, reportOf, staticReport } from './reports.ts'
import { checkingWrites } from './writes.ts'

const replies = feature({
  name: 'repair',
  needs: [Turns, Ledger, Checker, Settings],
  start: Effect.gen(function* () {
    const ledger = yield* Ledger
    const checker = yield* Checker
    const settings = yield* Settings
    yield* (yield* Turns).onTurnEnd(({ chat, turn }) =>
      Effect.gen(function* () {
        const reports: Report[] = []
        const isWanted = settings.get().repairRounds > 0 && turn.state !== 'stopped' && turn.state !== 'failed'
        for (const { card, source: text } of isWanted ? cardsOf(turn) : []) {
          const source = inlineSource(text, 'complete')
          const report = staticReport(card, source, yield* checker.findings(source))
          if (report) reports.push(report)
        }
        yield* ledger.endTurn(chat, turn, reports)
      }),
    )
  }),
})

const page = feature({
  name: 'repair from the page',
  needs: [Router, Turns, Ledger, SandboxPolicy, Checker],
  start: Effect.gen(function* () {
    const router = yield* Router
    const turns = yield* Turns
    const ledger = yield* Ledger
    const policies = yield* SandboxPolicy
    const checker = yield* Checker

    const reportFor = ({ card, source, fault }: Failed): Effect.Effect<Report> =>
      Effect.map(checker.findings(source), findings => reportOf(card, source, findings, fault))

    /** Whether what failed is what the chat's log, or the disk, holds now. */
    const isCurrent = ({ chat, card, source }: Failed): Effect.Effect<boolean> =>
      Effect.gen(function* () {
        if ('canvas' in card)
          return digest(yield* readCanvas((yield* policies.resolve(chat)).workspaceRoot, card.canvas)) === digest(source)
        const turn = (yield* turns.history(chat)).turns.find(other => other.turn === card.turn)
        // A card is complete when its fence closes, but the log gets its reply only when that has ended.
        return (
          turn !== undefined &&
          (turn.state === 'running' || cardsOf(turn).some(other => nameOfCard(other.card) === nameOfCard(card)))
        )
      }).pipe(Effect.orElseSucceed(() => false))

    yield* router.serve(ReportFault, (failed, emit) =>
      Effect.gen(function* () {
        const report = yield* reportFor(failed)
        // The model heard of a canvas's static errors in the result of its write, and those of an outside edit are not its own.
        const isDue = report.isStatic && 'canvas' in failed.card ? Effect.succeed(false) : isCurrent(failed)
        return yield* ledger.hold(failed.chat, { ...report, isDue }, emit)
      }),
    )
    yield* router.serve(RequestFix, failed =>
      reportFor(failed).pipe(
        Effect.flatMap(report => ledger.ask(failed.chat, report)),
        Effect.as(null),
      ),
    )
    yield* router.serve(WatchReplaced, ({ chat }, emit) => ledger.watchReplaced(chat, emit))
  }),
})

const explanations = feature({
  name: 'exact errors',
  needs: [Router, Checker],
  start: Effect.gen(function* () {
    const checker = yield* Checker
    yield* (yield* Router).serve(ExplainFault, source =>
      Effect.map(checker.findings(source), findings => {
        const error = findings.find(isError)
        if (!error) return null
        const { file, line, column, message, fix } = error
        return { kind: 'compile' as const, message: `${message} ${fix}`, position: { file, line, column } }
      }),
    )
  }),
})

export const features: readonly Feature[] = [
  derived(Checker, [Settings], checkerLayer),
  derived(Ledger, [Turns, Settings], ledgerLayer),
  replies,
  page,
  explanations,
  checkingWrites,
]
