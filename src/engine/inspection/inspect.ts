// Carries out one inspection: on the card that the reader has, or on a scratch copy. The chat's page and the local browser both run it.
import * as Schema from 'effect/Schema'
import type { Inspection, InspectionJob } from '../../contract/calls/inspection.ts'
import { FALLBACK_THEMES } from '../../contract/fallbackThemes.ts'
import type { CardAction } from '../../contract/frameTools.ts'
import type { CardSource } from '../../contract/source.ts'
import type { ThemeSnapshot } from '../../contract/theme.ts'
import type { Card } from '../cards/card.ts'
import type { CardHost } from '../cards/host.ts'
import { toBase64 } from '../../utils/toBase64.ts'
import { askFrame, sleep, within } from './frame.ts'
import { FOR_THE_MODEL, pictureOf } from './picture.ts'
import { openCalls, readCard, type Seen } from './read.ts'
import { openScratch } from './scratch.ts'

/** The size of a copy when the reader has no card to take it from. */
const USUAL = { width: 720, canvasWidth: 600, canvasHeight: 720 } as const
const POLL_MS = 30
/** How long the page may lag behind the chat's log or the disk. */
const CATCH_UP_MS = 2500
const REST_MS = { first: 3000, afterAction: 600, afterLast: 2500 } as const
/** What is kept back from the job's time for reading the card, and for its picture. */
const RESERVE_MS = { read: 1200, picture: 1200 } as const
/** A chart that is drawn on a canvas changes nothing in the DOM while it grows. */
const CANVAS_ANIMATION_MS = 1000
const TALLEST_PICTURE = 2400

const withoutBom = (text: string | undefined): string | undefined => text?.replace(/^\ufeff/, '').trimEnd()

const runs = (card: Card, { files }: CardSource): boolean => {
  const own = card.source.get()
  return own?.phase === 'complete' && Object.keys(files).every(path => withoutBom(own.files[path]) === withoutBom(files[path]))
}

/** Resolves with the first value that `look` finds, or undefined once `until` has passed. */
async function poll<A>(until: number, look: () => A | undefined | false): Promise<A | undefined> {
  for (;;) {
    const found = look()
    if (found || performance.now() >= until) return found || undefined
    await sleep(POLL_MS)
  }
}

/** A tool call can reach the page ahead of the text or the file that it is about, so a card that is still changing is waited for. */
async function findReadersCard(host: CardHost, { chat, canvas, source }: InspectionJob): Promise<Card | undefined> {
  const candidates = (): Card[] => host.cards().filter(({ spec }) => spec.chat === chat && spec.canvas === canvas)
  const match = (): Card | undefined => {
    const same = candidates().filter(card => runs(card, source))
    return same.findLast(card => card.frame) ?? same.at(-1)
  }
  const mayCatchUp = (card: Card): boolean => (canvas === undefined ? card.source.get()?.phase === 'streaming' : card.isPlaced)
  await poll(performance.now() + CATCH_UP_MS, () => match() !== undefined || !candidates().some(mayCatchUp))
  return match()
}

const hasRun = (card: Card): boolean => card.view.get().settled || card.view.get().unavailable !== undefined
const isReading = (card: Card): boolean => card.activity.get().some(({ status }) => status === 'running')

/** Waits for the card's calls and animations, for at most `ms`. */
async function comeToRest(card: Card, ms: number): Promise<void> {
  const until = performance.now() + ms
  do {
    await poll(until, () => !isReading(card))
    await card.frame?.ask('inspector', { kind: 'rest', ms: until - performance.now() })
  } while (isReading(card) && performance.now() < until)
}

function describeAction({ click, fill, value, press, wait }: CardAction): string {
  if (click !== undefined) return `click ${JSON.stringify(click)}`
  if (fill !== undefined) return `fill ${JSON.stringify(fill)} with ${JSON.stringify(value ?? '')}`
  return press === undefined ? `wait ${wait} ms` : `press ${JSON.stringify(press)}`
}

/** Stops at the first action that fails, since those after it would mean something else. */
async function act(card: Card, actions: readonly CardAction[], until: number): Promise<string[]> {
  const outcomes: string[] = []
  for (const [index, action] of actions.entries()) {
    const left = until - performance.now()
    const most = index + 1 < actions.length ? REST_MS.afterAction : REST_MS.afterLast
    try {
      if (left <= (action.wait ?? 0)) throw new Error('there was no time left')
      await (action.wait === undefined
        ? askFrame(card, 'inspector', { kind: 'act', action }, Schema.Unknown)
        : sleep(action.wait))
      await comeToRest(card, Math.min(most, (until - performance.now()) / (actions.length - index)))
      outcomes.push(`${describeAction(action)}: done`)
    } catch (error) {
      const rest = index + 1 < actions.length ? ' The actions after it were not tried.' : ''
      return [...outcomes, `${describeAction(action)}: failed, ${(error as Error).message.replace(/\.$/, '')}.${rest}`]
    }
  }
  return outcomes
}

/** All that can be said of a card whose frame is gone or does not answer. */
function unread(card: Card, job: InspectionJob, why: string): Seen {
  const { fault, unavailable } = card.view.get()
  if (unavailable !== undefined) throw new Error(unavailable)
  const nothing = { outline: [], console: [], findings: [], waiting: [] }
  return {
    ...nothing,
    width: 0,
    height: 0,
    theme: job.theme ?? 'light',
    faults: fault ? [fault] : [],
    skipped: [`all that it shows, as ${why}`],
  }
}

async function look(card: Card, of: Inspection['of'], job: InspectionJob, until: number): Promise<Inspection> {
  const left = (): number => until - performance.now()
  const actUntil = until - RESERVE_MS.read - (job.picture ? RESERVE_MS.picture : 0)
  let actions: string[] = []

  async function run(): Promise<Seen> {
    // A card whose top level awaits a call never gets further, and is read as it is.
    const hasStarted = (await poll(until - RESERVE_MS.read, () => hasRun(card))) || openCalls(card).length > 0
    if (!hasStarted) return unread(card, job, 'it did not start in time')
    const startedAt = performance.now()
    await comeToRest(card, Math.min(REST_MS.first, (actUntil - startedAt) / (job.actions?.length ? 3 : 1)))
    actions = await act(card, job.actions ?? [], actUntil)
    const seen = await readCard(card)
    if (job.picture && seen.outline.some(line => line.includes('[canvas')))
      await sleep(Math.min(startedAt + CANVAS_ANIMATION_MS, actUntil) - performance.now())
    return seen
  }

  const ran = run().catch((error: Error) => unread(card, job, `it could not be read (${error.message})`))
  const seen = (await within(left(), ran)) ?? unread(card, job, 'it stopped answering, perhaps in endless work')
  if (!job.picture || seen.width === 0) return { ...seen, of, actions }
  try {
    const ground = of === 'reader' ? undefined : FALLBACK_THEMES[seen.theme].variables['--dsw-alias-bg-base']
    const picture = await within(left(), pictureOf(card, { ...FOR_THE_MODEL, ground, box: { height: TALLEST_PICTURE } }))
    if (!picture) throw new Error('There was no time left.')
    const cut = seen.height > TALLEST_PICTURE ? [`the picture below ${TALLEST_PICTURE} px`] : []
    return { ...seen, of, actions, picture: await toBase64(picture), skipped: [...seen.skipped, ...cut] }
  } catch (error) {
    return { ...seen, of, actions, skipped: [...seen.skipped, `the picture (${(error as Error).message})`] }
  }
}

/** A copy could be made to show a password, so it gets no plain state from a card that holds one. */
async function mayLendState(card: Card): Promise<boolean> {
  if (!card.frame) return !card.wasUsed
  const holds = await within(1000, askFrame(card, 'inspector', { kind: 'holdsPassword' }, Schema.Boolean)).catch(() => true)
  return holds === false
}

/** `pageTheme` is the theme that the host's cards have now. Rejects only when this page cannot run cards at all. */
export async function inspect(host: CardHost, job: InspectionJob, pageTheme: ThemeSnapshot): Promise<Inspection> {
  const until = performance.now() + job.ms
  const readers = await findReadersCard(host, job)
  const { clientWidth: width = 0, clientHeight: height = 0 } = readers?.frame?.element ?? {}
  const wantsCopy = Boolean(job.actions?.length) || job.width !== undefined || job.theme !== undefined
  if (readers && job.shareState && !wantsCopy && width > 0) return look(readers, 'reader', job, until)

  const from = readers && job.shareState && (await mayLendState(readers)) ? readers : undefined
  const isCanvas = job.canvas !== undefined
  const scratch = openScratch(host, job, {
    width: job.width ?? (width || (isCanvas ? USUAL.canvasWidth : USUAL.width)),
    height: isCanvas ? height || USUAL.canvasHeight : undefined,
    theme: job.theme === undefined || job.theme === pageTheme.scheme ? undefined : FALLBACK_THEMES[job.theme],
    from,
    stored: job.stored,
  })
  try {
    return await look(scratch.card, from?.wasUsed || job.stored.length > 0 ? 'copy' : 'fresh copy', job, until)
  } finally {
    scratch.end()
  }
}
