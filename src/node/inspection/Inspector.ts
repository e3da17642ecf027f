// Looks at a card: in the reader's open page, or else in a local Chromium.
import * as Clock from 'effect/Clock'
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { Inspection, InspectionJob } from '../../contract/calls/inspection.ts'
import type { LocalAnswer } from '../../contract/inspect.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Settings } from '../../services/host/Settings.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { StateOwners } from '../state/StateOwners.ts'
import { makeLocalBrowser } from './localBrowser.ts'
import { createPages, type Pages } from './pages.ts'

export interface Look extends Omit<InspectionJob, 'shareState' | 'stored'> {
  /** With no page open, gives up rather than start a browser. */
  readonly onlyInPage?: boolean
}

export interface Looked extends Inspection {
  readonly where: 'page' | 'local browser'
}

/** The message says why, in words for the model. */
export class CannotLook extends Data.TaggedError('CannotLook')<{ readonly message: string }> {}

export class Inspector extends Context.Tag('dsh-live-ui/Inspector')<
  Inspector,
  {
    /** Ends within `ms`. */
    readonly look: (look: Look) => Effect.Effect<Looked, CannotLook>
    readonly pages: Pages
  }
>() {}

/** What is kept back for the answer's way from the browser. */
const TRAVEL_MS = 500

const make = Effect.gen(function* () {
  const settings = yield* Settings
  const stateFiles = yield* StateFiles
  const stateOwners = yield* StateOwners
  const policies = yield* SandboxPolicy
  const localBrowser = yield* makeLocalBrowser
  const pages = createPages()

  const look = ({ onlyInPage, ...asked }: Look): Effect.Effect<Looked, CannotLook> =>
    Effect.gen(function* () {
      const until = (yield* Clock.currentTimeMillis) + asked.ms - TRAVEL_MS
      const { chat, canvas } = asked
      const { shareState, cdn } = settings.get()
      const stored = shareState
        ? yield* Effect.orElseSucceed(Effect.flatMap(stateOwners.find({ chat, canvas }), stateFiles.read), () => [])
        : []
      const job = { ...asked, shareState, stored }
      const problems: string[] = []

      const page = yield* pages.choose(chat, canvas)
      const inPage = Effect.flatMap(Clock.currentTimeMillis, now =>
        page ? page.inspect({ ...job, ms: until - now }) : Effect.succeed<LocalAnswer>({ problem: 'No page is open.' }),
      )
      const local = policies.resolve(chat).pipe(
        Effect.match({ onSuccess: policy => policy.workspaceRoot, onFailure: () => undefined }),
        Effect.flatMap(workspace => localBrowser({ job, until, cdn, workspace })),
      )

      // A hidden tab can be read, but draws nothing new: a copy there would show no chart.
      const needsCopy = !page?.hasCard || !shareState || Boolean(asked.actions?.length || asked.width || asked.theme)
      const ways = [['page', inPage] as const, ...(onlyInPage ? [] : [['local browser', local] as const])]
      for (const [where, attempt] of page && !page.isVisible && needsCopy ? ways.toReversed() : ways) {
        const { inspection, problem } = yield* attempt
        if (inspection) return { ...inspection, where }
        problems.push(problem ?? '')
      }
      return yield* new CannotLook({ message: problems.join(' ') })
    }).pipe(
      Effect.timeoutFail({
        duration: asked.ms,
        onTimeout: () => new CannotLook({ message: 'The browser did not answer in time.' }),
      }),
    )

  return Inspector.of({ look, pages })
})

export const layer: Layer.Layer<Inspector, never, Settings | StateFiles | StateOwners | SandboxPolicy> = Layer.scoped(
  Inspector,
  make,
)
