// Looks at what the model has just written, unasked, and tells it of plain defects.
// A canvas's go in the result of its write. A card's wait for the reader's next message, and start no turn.
import * as Effect from 'effect/Effect'
import * as Fiber from 'effect/Fiber'
import * as FiberSet from 'effect/FiberSet'
import type { Inspection } from '../../contract/calls/inspection.ts'
import { isError } from '../../contract/finding.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { type Notice, Turns } from '../../services/host/Turns.ts'
import { Attachments } from '../attachments/Attachments.ts'
import { readCanvas } from '../canvas/disk.ts'
import { makeWrittenCanvases } from '../canvas/written.ts'
import { Checker } from '../Checker.ts'
import { type ChatCard, ChatCards } from '../versions/ChatCards.ts'
import { Inspector } from './Inspector.ts'
import { asReport, faultItems, findingItems } from './report.ts'
import { canvasTarget, cardTarget, type Target } from './targets.ts'

/** The other rules are a matter of degree, and `inspect_card` has them. */
const RULES = new Set(['OVERLAP', 'OVERFLOW', 'BROKEN-VALUE'])
/** The longest that a look may take, and so that a write waits for its canvas. */
const LOOK_MS = 9000
/** The longest that the reader's message waits for a look that has not ended. */
const MESSAGE_MS = 1500
/** Of one write, or of one turn: the last so many are looked at. */
const MOST_CANVASES = 3
const MOST_CARDS = 4
const REPORT_BYTES = 2000

function noticeOf(
  { subject, canvas, source }: Target,
  { faults, findings, width }: Inspection,
  advice: string,
): Notice | undefined {
  const defects = findings.filter(({ rule }) => RULES.has(rule))
  if (faults.length + defects.length === 0) return undefined
  const what = `${faults.length > 0 ? 'failed' : 'showed defects'} when it was rendered${width > 0 ? ` at ${Math.round(width)} px` : ''}`
  const opening = `Automatic check by dsh-live-ui, not written by the reader. ${subject} ${what}. ${advice}`
  const sections = [
    { title: 'Errors:', items: faultItems(faults, source), weight: 1 },
    { title: 'Findings:', items: findingItems(defects, source), weight: 1 },
  ]
  return {
    summary: `Found defects in a ${canvas === undefined ? 'card' : 'canvas'}`,
    text: asReport(opening, sections, REPORT_BYTES),
  }
}

const ofCanvases = Effect.gen(function* () {
  const inspector = yield* Inspector
  const checker = yield* Checker
  const writtenBy = yield* makeWrittenCanvases

  const render = (chat: string, workspace: string, canvas: string): Effect.Effect<Notice | undefined> =>
    Effect.gen(function* () {
      const source = yield* readCanvas(workspace, canvas)
      const looking = yield* Effect.fork(inspector.look({ chat, canvas, source, ms: LOOK_MS }))
      // The check of the write names those errors, and better than a crash would.
      if ((yield* checker.findings(source)).some(isError)) return yield* Effect.as(Fiber.interrupt(looking), undefined)
      return noticeOf(canvasTarget(canvas, source), yield* Fiber.join(looking), 'Correct that before you say that it works.')
    }).pipe(Effect.orElseSucceed(() => undefined))

  yield* (yield* Turns).onToolResult(result =>
    Effect.gen(function* () {
      const canvases = (yield* writtenBy(result)).slice(-MOST_CANVASES)
      const rendered = yield* Effect.forEach(canvases, ({ workspace, id }) => render(result.chat, workspace, id), {
        concurrency: 'unbounded',
      })
      const notices = rendered.filter(notice => notice !== undefined)
      return notices[0] && { summary: notices[0].summary, text: notices.map(({ text }) => text).join('\n\n') }
    }),
  )
})

const ofCards = Effect.gen(function* () {
  const inspector = yield* Inspector
  const cards = yield* ChatCards
  const attachments = yield* Attachments
  const settings = yield* Settings
  const looks = yield* FiberSet.make()

  const render = (chat: string, card: ChatCard): Effect.Effect<Notice | undefined> =>
    Effect.gen(function* () {
      const target = cardTarget(card)
      const looked = yield* inspector.look({ chat, source: target.source, ms: LOOK_MS, onlyInPage: true })
      // Where repairs are on, a crash is theirs to tell.
      const faults = settings.get().repairRounds > 0 ? [] : looked.faults
      return noticeOf(
        target,
        { ...looked, faults },
        "Answer the reader's message first, and patch the card where that helps them.",
      )
    }).pipe(Effect.orElseSucceed(() => undefined))

  const isCurrent = (chat: string, card: ChatCard): Effect.Effect<boolean> =>
    Effect.match(cards.at(chat, card.origin), { onSuccess: now => now?.source === card.source, onFailure: () => false })

  yield* (yield* Turns).onTurnEnd(({ chat, turn }) =>
    Effect.gen(function* () {
      const written = (yield* Effect.orElseSucceed(cards.list(chat), () => [])).filter(({ place }) => place.turn === turn.turn)
      for (const card of written.slice(-MOST_CARDS)) {
        const look = yield* FiberSet.run(looks, render(chat, card))
        const notice = Effect.if(isCurrent(chat, card), {
          onTrue: () => Effect.orElseSucceed(Effect.timeout(Effect.flatten(Fiber.await(look)), MESSAGE_MS), () => undefined),
          onFalse: () => Effect.succeed(undefined),
        })
        attachments.add(chat, { key: `defects ${JSON.stringify(card.origin)}`, notice })
      }
    }),
  )
})

export const firstRenders: readonly Feature[] = [
  feature({ name: 'first render of a canvas', needs: [Turns, SandboxPolicy, Sessions, Checker, Inspector], start: ofCanvases }),
  feature({ name: 'first render of a card', needs: [Turns, ChatCards, Attachments, Settings, Inspector], start: ofCards }),
]
