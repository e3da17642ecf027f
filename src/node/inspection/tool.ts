// The model's tool `inspect_card`.
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as Option from 'effect/Option'
import * as Schema from 'effect/Schema'
import { formatFinding } from '../../checker/format.ts'
import { Action, Scheme } from '../../contract/calls/inspection.ts'
import { isError } from '../../contract/finding.ts'
import { LIMITS } from '../../contract/limits.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { ModelTools, type ToolAnswer, type ToolCaller, ToolFailed } from '../../services/host/ModelTools.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Checker } from '../Checker.ts'
import { offerTool } from '../offerTool.ts'
import { ChatCards } from '../versions/ChatCards.ts'
import { Inspector } from './Inspector.ts'
import { asReport, inspectionReport } from './report.ts'
import { sourceAnswer } from './source.ts'
import { findTarget, type Target } from './targets.ts'

const INSPECT_DESCRIPTION =
  'Look at a card or canvas as it runs: its text, control values, errors, console and layout faults, with source lines. ' +
  'Use it when the reader says that something is wrong, and to try a complex card before you say that it works. ' +
  "`id` is a card's name or a canvas's id (default: the newest card). " +
  '`actions`, `width` (px) and `theme` run on a scratch copy, which changes nothing. ' +
  'An action is {click: name}, {fill: name, value}, {press: key} or {wait: ms}; name is the label of a control. ' +
  '`picture` adds an image. `source` returns the current source instead, to patch a card that you no longer see.'

const WIDTH = { least: 200, most: 2000 } as const
const MOST_ACTIONS = 30
const MOST_WAIT_MS = 5000
/** What the tool keeps back from its time limit, to find the card and word its answer. */
const OWN_MS = 700

const Input = Schema.Struct({
  id: Schema.optional(Schema.String),
  actions: Schema.optional(Schema.Array(Action)),
  width: Schema.optional(Schema.Number),
  theme: Schema.optional(Scheme),
  picture: Schema.optional(Schema.Boolean),
  source: Schema.optional(Schema.Boolean),
  fromLine: Schema.optional(Schema.Number),
})
type Input = typeof Input.Type

function problemWith({ width, actions = [] }: Input): string | undefined {
  if (width !== undefined && !(width >= WIDTH.least && width <= WIDTH.most))
    return `width must be from ${WIDTH.least} to ${WIDTH.most}.`
  if (actions.length > MOST_ACTIONS) return `At most ${MOST_ACTIONS} actions fit in one call.`
  for (const [index, { click, fill, value, press, wait }] of actions.entries()) {
    const verbs = [click, fill, press, wait].filter(verb => verb !== undefined)
    if (verbs.length !== 1 || verbs[0] === '' || (fill === undefined) !== (value === undefined))
      return `Action ${index + 1} must be one of {click: name}, {fill: name, value}, {press: key} and {wait: ms}.`
  }
  const waits = actions.map(({ wait = 0 }) => wait)
  const isTooLong = waits.some(wait => wait < 0) || waits.reduce((sum, wait) => sum + wait, 0) > MOST_WAIT_MS
  return isTooLong ? `The waits of one call must add up to between 0 and ${MOST_WAIT_MS} ms.` : undefined
}

const start = Effect.gen(function* () {
  const inspector = yield* Inspector
  const checker = yield* Checker
  const settings = yield* Settings
  const finding = yield* Effect.context<ChatCards | SandboxPolicy>()

  const inspect = (
    { subject, canvas, source }: Target,
    input: Input,
    { chat, takesPictures }: ToolCaller,
  ): Effect.Effect<ToolAnswer> =>
    Effect.gen(function* () {
      const ms = LIMITS.inspectionMs - OWN_MS
      // Started at once, so that its findings are ready if the browser takes all of the time.
      const checking = yield* Effect.fork(Effect.timeoutOption(checker.findings(source), ms))
      const { actions, width, theme } = input
      const picture = input.picture === true && takesPictures
      const looked = yield* Effect.either(inspector.look({ chat, canvas, source, actions, width, theme, picture, ms }))

      if (looked._tag === 'Right') {
        const notes = [
          ...(settings.get().shareState ? [] : ["The setting shareState is off, so the reader's own card is never read."]),
          ...(input.picture && !takesPictures ? ['There is no picture: this model takes no images.'] : []),
        ]
        const png = looked.right.picture
        return {
          text: inspectionReport(subject, looked.right, source, notes),
          picture: png ? Buffer.from(png, 'base64') : undefined,
        }
      }

      const findings = Option.getOrUndefined(yield* Fiber.join(checking))?.toSorted(
        (a, b) => Number(isError(b)) - Number(isError(a)),
      )
      const verdict = !findings
        ? 'did not finish'
        : findings.length > 0
          ? 'read its source instead'
          : 'found nothing in its source'
      const opening = `${subject} was not run, so nothing that it shows was checked. The checker ${verdict}.`
      return {
        text: asReport(opening, [
          { title: 'Why:', items: [looked.left.message], weight: 1 },
          { title: 'Findings:', items: findings?.map(formatFinding) ?? [], weight: 6 },
        ]),
      }
    })

  yield* offerTool({
    name: 'inspect_card',
    description: INSPECT_DESCRIPTION,
    input: Input,
    run: (input, caller) =>
      Effect.gen(function* () {
        const problem = problemWith(input)
        if (problem) return yield* new ToolFailed({ message: problem })
        const target = yield* Effect.provide(findTarget(caller.chat, input.id), finding)
        return input.source || input.fromLine
          ? { text: sourceAnswer(target, input.fromLine) }
          : yield* inspect(target, input, caller)
      }),
  })
})

export const inspectCard: Feature = feature({
  name: 'inspect_card',
  needs: [ModelTools, Settings, Inspector, Checker, ChatCards, SandboxPolicy],
  start,
})
