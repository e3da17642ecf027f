// Replays a card: streams it as a model would write it, and runs every prefix.
import type { CheckResult, Finding, Skipped } from '../../contract/finding.ts'
import type { CardSource, Fault } from '../../contract/source.ts'
import { Lines } from '../static/lines.ts'
import { counted } from '../format.ts'
import { type Harness, FrameLost } from './harness.ts'
import { faultFinding, faultOf, faultOfLostFrame } from './faults.ts'
import type { Marked } from './marks.ts'
import { FIRST_RUN_MS, sizeOf, surveyOf, WIDTHS } from './render.ts'

const USUAL_CHUNK = 32
/** A long card gets longer chunks, so that no replay has more steps than this, unless the user asks. */
const MOST_STEPS = 1000

/** A run of prefixes that all threw. `from` and `to` are the lengths of the first and the last. */
interface Stall {
  readonly from: number
  readonly why: string
  to: number
  count: number
}

/** How often the element from one place in the source was built again. `first` is the prefix's length the first time. */
interface Remount {
  readonly tag: string
  readonly first: number
  readonly count: number
  readonly onlyText: boolean
}

export interface ReplayOptions {
  readonly chunk?: number
  readonly onStep: (share: number) => void
}

export async function replayCard(
  harness: Harness,
  card: CardSource,
  marked: Marked,
  options: ReplayOptions,
): Promise<CheckResult> {
  const { entry } = card
  const text = card.files[entry]!
  const lines = new Lines(text)
  const chunk = options.chunk ?? Math.max(USUAL_CHUNK, Math.ceil(text.length / MOST_STEPS))
  const mount = await harness.mount(sizeOf(marked, WIDTHS[2]))
  const { page, frame, withTimeout, status } = mount
  const stalls: Stall[] = []
  const remounts = new Map<number | undefined, Remount>()
  let stall: Stall | undefined
  let fault: Fault | undefined
  let length = 0

  async function step(source: CardSource): Promise<void> {
    const ran = await withTimeout(
      page.evaluate(next => liveUiInspect.run(next), source),
      FIRST_RUN_MS,
    )
    if (!ran) return
    if (ran.ok && ran.why === undefined) stall = undefined
    else if (source.phase === 'streaming') {
      if (!stall) stalls.push((stall = { from: length, to: length, count: 0, why: ran.why ?? '' }))
      Object.assign(stall, { to: length, count: stall.count + 1 })
    }
    for (const { mark, tag, onlyText } of await withTimeout(frame.evaluate(() => liveUiProbes.remounted()))) {
      const known = remounts.get(mark) ?? { tag, first: length, count: 0 }
      remounts.set(mark, { ...known, count: known.count + 1, onlyText })
    }
  }

  try {
    while ((length = Math.min(length + chunk, text.length)) < text.length) {
      options.onStep(length / text.length)
      await step({ entry, files: { ...marked.source.files, [entry]: marked.prefix(length) }, phase: 'streaming' })
    }
    await step(marked.source)
    await withTimeout(frame.evaluate(() => liveUiProbes.settle()))
    const { blank } = await surveyOf(mount)
    fault = faultOf(await status(), blank)
  } catch (error) {
    if (!(error instanceof FrameLost)) throw error
    fault = (await status().catch(() => undefined))?.fault ?? faultOfLostFrame(error)
  }

  const lineAt = (offset: number): number => lines.placeOf(Math.max(0, offset - 1)).line
  // Plain text that is swapped for itself once has nothing to lose, and nobody sees it.
  const noticed = Array.from(remounts).filter(([, { onlyText, count }]) => !onlyText || count > 1)
  const findings: Finding[] = [
    ...stalls.map(({ from, to, count, why }): Finding => ({
      rule: 'failing-prefix',
      severity: 'warning',
      file: entry,
      ...lines.placeOf(from - 1),
      message:
        `${counted(count, 'step')} of the stream failed, from here to line ${lineAt(to)}, which the reader sees as a card that stands still. ${why}`.trim(),
      fix: 'Declare data and helpers above the code that uses them, and let the code cope with a list that is still short.',
    })),
    ...noticed.map(([mark, { tag, first, count }]): Finding => {
      const { component: _, ...place } = marked.originOf(mark)
      return {
        rule: 'remount',
        severity: 'warning',
        ...place,
        message: `This <${tag}> was on screen, and was built again ${counted(count, 'time')} as the card streamed, first at line ${lineAt(first)}. It loses focus, typed text and scroll position.`,
        fix: 'Give it a key that does not change from one render to the next, and declare its component at the top level.',
      }
    }),
    ...(fault
      ? [
          faultFinding(
            fault,
            marked,
            length < text.length ? `when the stream had reached line ${lineAt(length)}` : 'after the stream',
          ),
        ]
      : []),
  ]
  const skipped: Skipped[] = [
    ...(Object.keys(card.files).length > 1 ? [{ what: 'streaming the modules', why: 'only the entry is streamed' }] : []),
    ...(options.chunk === undefined && chunk > USUAL_CHUNK
      ? [{ what: 'some prefixes', why: `it is long, so each step added ${chunk} characters. --chunk sets that` }]
      : []),
  ]
  return { findings, skipped }
}
