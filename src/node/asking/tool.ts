// The model's tool `ask_with_card`.
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as Schema from 'effect/Schema'
import { ASK_TOOL, BROKEN_RESULT, SKIPPED_RESULT } from '../../contract/calls/asking.ts'
import { type Finding, isError } from '../../contract/finding.ts'
import { byteLength, LIMITS, megabytes } from '../../contract/limits.ts'
import { inlineSource } from '../../contract/source.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { ModelTools, type ToolAnswer, type ToolCaller, ToolFailed } from '../../services/host/ModelTools.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Checker } from '../Checker.ts'
import { asReport } from '../inspection/report.ts'
import { offerTool } from '../offerTool.ts'
import { describeFault, describeFindings } from '../repair/notice.ts'
import { Forms } from './Forms.ts'

const DESCRIPTION =
  'Ask the reader with a form, and wait for the answer. Use it when you need several values, or a choice that is best seen, to go on. ' +
  "`source` is a card's TSX, with no fence. Its button calls `submit(value)` from `$dsh/chat`, and the result is that JSON. " +
  'Fill in likely defaults. Skip is added for you.'

/** How long a compiler's error waits for the checker, which words it more exactly. */
const EXPLAIN_MS = 1500

const nobody = (why: string): ToolFailed =>
  new ToolFailed({ message: `Nobody can be asked: ${why}. Go on with sensible defaults, and say what you assumed.` })

const broken = (details: readonly string[]): ToolFailed =>
  new ToolFailed({
    message: asReport(`${BROKEN_RESULT} Mend it, and call ${ASK_TOOL} again with the whole source.`, [
      { title: 'Errors:', items: details, weight: 1 },
    ]),
  })

const start = Effect.gen(function* () {
  const forms = yield* Forms
  const checker = yield* Checker

  const ask = (text: string, { chat, call, delegated }: ToolCaller): Effect.Effect<ToolAnswer, ToolFailed> =>
    Effect.gen(function* () {
      if (delegated) return yield* nobody('a subagent has no reader')
      if (!forms.hasPage.get()) return yield* nobody('this host runs without a page')
      if (byteLength(text) > LIMITS.sourceBytes) return yield* broken([`The source is over ${megabytes(LIMITS.sourceBytes)}.`])
      if (!/\$dsh\/chat/.test(text) || !/\bsubmit\b/.test(text))
        return yield* broken(['It never calls `submit(value)`. Import that from "$dsh/chat", and call it from a button.'])

      // The reader does not wait for the checker. It runs beside the form, and finds errors even while no page is open.
      const source = inlineSource(text, 'complete')
      const checking = yield* Effect.fork(Effect.map(checker.findings(source), findings => findings.filter(isError)))
      const failOn = (errors: readonly Finding[]): Effect.Effect<never, ToolFailed> =>
        errors.length > 0 ? broken(describeFindings(errors)) : Effect.never
      const outcome = yield* Effect.raceFirst(forms.ask(chat, call), Effect.flatMap(Fiber.join(checking), failOn))

      if (outcome.kind === 'submitted') return { text: outcome.json }
      if (outcome.kind === 'skipped') return { text: SKIPPED_RESULT }
      if (outcome.fault.kind === 'compile') yield* Effect.timeoutOption(Effect.flatMap(Fiber.join(checking), failOn), EXPLAIN_MS)
      return yield* broken([describeFault(outcome.fault, source)])
    })

  yield* offerTool({
    name: ASK_TOOL,
    description: DESCRIPTION,
    input: Schema.Struct({ source: Schema.String }),
    run: ({ source }, caller) => ask(source, caller),
  })
})

export const askWithCard: Feature = feature({ name: ASK_TOOL, needs: [ModelTools, Settings, Forms, Checker], start })
