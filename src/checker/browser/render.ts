// Renders one card at every width in both themes, with axe-core and the geometry probes.
import * as Effect from 'effect/Effect'
import { canvasFile } from '../../contract/canvas.ts'
import type { Finding, Skipped } from '../../contract/finding.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { ProbeFinding, Survey } from '../../contract/probes.ts'
import type { Fault } from '../../contract/source.ts'
import { readAsset } from '../../assets/dist.ts'
import { type Harness, FrameLost, type Mount, VIEWPORT } from './harness.ts'
import { faultFinding, faultOf, faultOfLostFrame } from './faults.ts'
import type { Marked } from './marks.ts'

export const WIDTHS = [320, 440, 720] as const
export const THEMES = ['light', 'dark'] as const
/** The height of the panel that a canvas fills. */
const PANEL_HEIGHT = 720
const MOST_SETTLES = 3
/** The first run of a card may wait for a package. */
export const FIRST_RUN_MS = LIMITS.packageMs + 60_000

export interface Capture {
  readonly width: number
  readonly theme: (typeof THEMES)[number]
  readonly height: number
  readonly findings: readonly ProbeFinding[]
  /** A PNG, if asked for. */
  readonly picture?: Uint8Array
}

export interface Rendered {
  readonly captures: readonly Capture[]
  /** What went wrong as it ran, in the card's own source. */
  readonly faults: readonly Finding[]
  readonly skipped: readonly Skipped[]
}

/** The results of running the card at one width. `fault` is the first that it had. */
interface Visit {
  readonly captures: Capture[]
  readonly skipped: Skipped[]
  fault?: Fault
  /** The frame was lost while axe-core ran, which is slow enough on a huge card to pass for a hang. */
  duringAxe?: boolean
}

export const sizeOf = ({ source }: Marked, width: number): Parameters<Harness['mount']>[0] => ({
  width,
  height: canvasFile(source.entry) ? PANEL_HEIGHT : undefined,
})

async function comeToRest({ page, frame, withTimeout }: Mount): Promise<void> {
  for (let round = 0; round < MOST_SETTLES; round++) {
    await withTimeout(frame.evaluate(() => liveUiProbes.settle()))
    if (!(await withTimeout(page.evaluate(() => liveUiInspect.styled())))) return
  }
}

/** Runs the probes. While the card shows nothing, it tries again for as long as the chat would wait. */
export async function surveyOf(mount: Mount): Promise<Survey> {
  const { frame, withTimeout, status } = mount
  for (const until = Date.now() + LIMITS.blankMs; ; await comeToRest(mount)) {
    const survey = await withTimeout(frame.evaluate(() => liveUiProbes.survey()))
    if (!survey.blank || Date.now() > until || (await status()).fault) return survey
  }
}

async function visit(
  harness: Harness,
  marked: Marked,
  width: number,
  axe: string | undefined,
  pictures: boolean,
): Promise<Visit> {
  const size = sizeOf(marked, width)
  const mount = await harness.mount(size)
  const { page, frame, withTimeout, status } = mount
  const seen: Visit = { captures: [], skipped: [] }
  try {
    await withTimeout(
      page.evaluate(source => liveUiInspect.run(source), marked.source),
      FIRST_RUN_MS,
    )
    for (const theme of THEMES) {
      await withTimeout(page.emulateMedia({ colorScheme: theme }))
      await withTimeout(
        frame.waitForFunction(wanted => document.documentElement.style.colorScheme === wanted, theme, { polling: 10 }),
      )
      await comeToRest(mount)
      const needed = size.height && (await withTimeout(frame.evaluate(() => document.documentElement.scrollHeight)))
      if (needed && needed > (await status()).height && theme === THEMES[0]) {
        await withTimeout(page.evaluate(height => liveUiInspect.setHeight(height), Math.min(needed, VIEWPORT.height)))
        await comeToRest(mount)
      }

      const survey = await surveyOf(mount)
      const now = await status()
      const { height, unanswered } = now
      seen.fault ??= faultOf(now, survey.blank)
      seen.skipped.push(...survey.skipped.map(([what, why]) => ({ what, why })))
      if (unanswered.length > 0)
        seen.skipped.push({ what: `what follows ${unanswered.join(' and ')}`, why: 'only dsh can answer that call' })
      if (survey.blank) return seen

      const clip = { x: 0, y: 0, width, height: Math.min(Math.max(height, 1), VIEWPORT.height) }
      const picture = pictures ? await withTimeout(page.screenshot({ clip })) : undefined
      seen.duringAxe = axe !== undefined
      if (axe && theme === THEMES[0]) await withTimeout(frame.evaluate(axe))
      const access = axe ? await withTimeout(frame.evaluate(() => liveUiProbes.access())) : []
      seen.duringAxe = false
      seen.captures.push({ width, theme, height: clip.height, findings: [...survey.findings, ...access], picture })
    }
    seen.fault ??= faultOf(await status(), false)
  } catch (error) {
    if (!(error instanceof FrameLost)) throw error
    seen.fault = (await status().catch(() => undefined))?.fault ?? faultOfLostFrame(error)
  }
  return seen
}

/** Each width gets a new frame, as it would in a chat of that width. The theme changes under the running card. */
export async function renderCard(harness: Harness, marked: Marked, pictures: boolean): Promise<Rendered> {
  const captures: Capture[] = []
  const skipped: Skipped[] = []
  const faults = new Map<string, Finding>()
  let axe: string | undefined = `${await Effect.runPromise(readAsset('axe'))};undefined`
  for (const width of WIDTHS) {
    let seen = await visit(harness, marked, width, axe, pictures)
    if (seen.duringAxe) {
      axe = undefined
      skipped.push({ what: 'axe-core', why: 'it did not finish' })
    }
    // A busy machine can make a heavy card look hung once.
    if (seen.duringAxe || seen.fault?.kind === 'hang') seen = await visit(harness, marked, width, axe, pictures)
    captures.push(...seen.captures)
    skipped.push(...seen.skipped)
    if (!seen.fault) continue
    if (!faults.has(seen.fault.message)) faults.set(seen.fault.message, faultFinding(seen.fault, marked, `at ${width} px`))
    if (seen.captures.length < THEMES.length) {
      skipped.push({ what: `geometry and access from ${width} px on`, why: 'the card failed' })
      break
    }
  }
  return { captures, faults: [...faults.values()], skipped: [...new Map(skipped.map(note => [note.what, note])).values()] }
}
