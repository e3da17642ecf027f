// Runs the checks that need a browser, replay and render, on each card.
import { relative, resolve, sep } from 'node:path'
import { type CheckResult, type Finding, isError, type Skipped } from '../../contract/finding.ts'
import type { FoundCard } from '../cards.ts'
import type { ServeValues } from '../options.ts'
import { serve } from '../preview/serve.ts'
import { startProgress } from '../progress.ts'
import { locateAll, readCard } from './read.ts'
import { type Harness, type Environment, withHarness } from '../../checker/browser/harness.ts'
import { markCard } from '../../checker/browser/marks.ts'
import { type Observation, observe } from '../../checker/browser/observations.ts'
import { type Capture, renderCard } from '../../checker/browser/render.ts'
import { replayCard } from '../../checker/browser/replay.ts'

export interface RunOptions extends ServeValues {
  readonly replay?: boolean
  readonly chunk?: number
  readonly render?: boolean
  readonly pictures?: boolean
  /** Keys name a card by its path from here. */
  readonly base: string
}

/** Places are in the user's own files. */
export interface Examined extends CheckResult {
  readonly name: string
  /** Its name in keys. */
  readonly card: string
  /** The results of the static checks. `findings` has the faults from running it, and `observations` what the probes found. */
  readonly read: CheckResult
  readonly captures: readonly Capture[]
  readonly observations: readonly Observation[]
}

/** A card in Markdown is named by its order (`file.md#2`), since its line changes with the prose above it. */
function keyNames(cards: readonly FoundCard[], base: string): string[] {
  const counts = new Map<string, number>()
  return cards.map(({ name, source, locate }) => {
    const { file } = locate({ file: source.entry, line: 1, column: 1 })
    const path = relative(base, file).split(sep).join('/')
    counts.set(path, (counts.get(path) ?? 0) + 1)
    return resolve(name) === resolve(file) ? path : `${path}#${counts.get(path)}`
  })
}

async function examine(
  harness: Harness,
  found: FoundCard,
  card: string,
  options: RunOptions,
  say: (doing: string) => void,
): Promise<Examined> {
  const { name, source, locate } = found
  const { findings, skipped } = readCard(found, options.cdn)
  // The static checks skip packages from the CDN, but running the card loads them.
  const read = { findings, skipped: skipped.filter(({ what }) => !what.startsWith('the package')) }
  if (findings.some(isError)) {
    const checks = (['replay', 'render'] as const).filter(check => options[check])
    const notes = checks.map((what): Skipped => ({ what, why: 'its errors come first' }))
    return { name, card, read, findings: [], skipped: notes, captures: [], observations: [] }
  }

  const marked = markCard(source)
  say('rendering')
  const rendered = options.render
    ? await renderCard(harness, marked, options.pictures === true)
    : { captures: [], faults: [], skipped: [] }
  const onStep = (share: number): void => say(`streaming ${Math.floor(share * 100)}%`)
  const replayed: CheckResult = !options.replay
    ? { findings: [], skipped: [] }
    : rendered.faults.some(isError)
      ? { findings: [], skipped: [{ what: 'replay', why: 'the whole card fails' }] }
      : await replayCard(harness, source, marked, { chunk: options.chunk, onStep })
  const isNew = (finding: Finding): boolean => !rendered.faults.some(({ rule }) => rule === finding.rule)
  return {
    name,
    card,
    read,
    findings: locateAll([...rendered.faults, ...replayed.findings.filter(isNew)], found),
    skipped: [...rendered.skipped, ...replayed.skipped],
    captures: rendered.captures,
    observations: observe(card, rendered.captures, marked, locate),
  }
}

export const examineCards = (
  cards: readonly FoundCard[],
  options: RunOptions,
): Promise<{ environment: Environment; examined: Examined[] }> =>
  withHarness(
    () => serve(options, { script: 'inspect' }),
    async harness => {
      const names = keyNames(cards, options.base)
      const progress = startProgress('Running', cards.length)
      const examined: Examined[] = []
      try {
        for (const [index, found] of cards.entries()) {
          progress.step(found.name)
          examined.push(
            await examine(harness, found, names[index]!, options, doing => progress.within(`${found.name}, ${doing}`)),
          )
        }
      } finally {
        progress.done()
      }
      return { environment: harness.environment, examined }
    },
  )
