// Repair: errors reach the model from the end of a reply, from the page, and from a write to a canvas.
import * as Effect from 'effect/Effect'
import { ExplainFault, type Failed, ReportFault, RequestFix } from '../../contract/calls/repair.ts'
import { isError } from '../../contract/finding.ts'
import { INLINE_ENTRY } from '../../contract/source.ts'
import { currentVersions, keyOf } from '../../markdown/versions.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Turns } from '../../services/host/Turns.ts'
import { checkingEdits } from '../canvas/checking.ts'
import { readCanvas } from '../canvas/disk.ts'
import { Capabilities } from '../capabilities/Capabilities.ts'
import { checkingQueries } from './queries.ts'
import { Checker, layer as checkerLayer } from '../Checker.ts'
import { Router } from '../transport/Router.ts'
import { outcomesIn } from '../versions/ChatCards.ts'
import { layer as queueLayer, RepairQueue } from './RepairQueue.ts'
import { checkingReplies, tellingOfPatches } from './replies.ts'
import { digest, type Report, reportOf } from './reports.ts'
import { checkingWrites } from './writes.ts'

const page = feature({
  name: 'repair from the page',
  needs: [Router, Turns, RepairQueue, SandboxPolicy, Checker],
  start: Effect.gen(function* () {
    const router = yield* Router
    const turns = yield* Turns
    const queue = yield* RepairQueue
    const policies = yield* SandboxPolicy
    const checker = yield* Checker

    const reportFor = ({ card, source, fault }: Failed): Effect.Effect<Report> =>
      Effect.map(checker.findings(source), findings => reportOf(card, source, findings, fault))

    /** Whether what failed is what the chat's log, or the disk, holds now. */
    const isCurrent = ({ chat, card, source }: Failed): Effect.Effect<boolean> =>
      Effect.gen(function* () {
        if ('canvas' in card)
          return digest(yield* readCanvas((yield* policies.resolve(chat)).workspaceRoot, card.canvas)) === digest(source)
        const logged = yield* turns.logged(chat)
        // A card is complete when its fence closes, but the log gets its reply only when that has ended.
        const isStreaming = logged.some(
          ({ turn, state, replies }) =>
            turn === card.turn && state === 'running' && !replies.some(({ step }) => step === card.step),
        )
        const version = currentVersions(outcomesIn(logged)).find(({ place }) => keyOf(place) === keyOf(card))
        return isStreaming || version?.source === source.files[INLINE_ENTRY]
      }).pipe(Effect.orElseSucceed(() => false))

    yield* router.serve(ReportFault, (failed, emit) =>
      Effect.gen(function* () {
        const report = yield* reportFor(failed)
        // The model heard of a canvas's static errors in the result of its write, and those of an outside edit are not its own.
        const isDue = report.isStatic && 'canvas' in failed.card ? Effect.succeed(false) : isCurrent(failed)
        return yield* queue.hold(failed.chat, { ...report, isDue }, emit)
      }),
    )
    yield* router.serve(RequestFix, failed =>
      reportFor(failed).pipe(
        Effect.flatMap(report => queue.ask(failed.chat, report)),
        Effect.as(null),
      ),
    )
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
  derived(Checker, [Settings, Capabilities], checkerLayer),
  checkingQueries,
  derived(RepairQueue, [Turns, Settings], queueLayer),
  checkingReplies,
  tellingOfPatches,
  page,
  explanations,
  checkingWrites,
  checkingEdits,
]
