// The cards of a trial across its replies, and where their pictures are kept.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { THEMES, WIDTHS } from '../../checker/browser/render.ts'
import { type Reply, type Run, saveOutcome, type ScoredCard, scoreOf, type Trial } from './folder.ts'

export interface NamedCard {
  /** `<case>.<round>.<card>`. The cards of follow-ups are numbered on from those of the first reply. */
  readonly name: string
  readonly card: ScoredCard
  /** All that the reader had said when this version was written. */
  readonly requests: readonly string[]
}

export interface View {
  readonly width: number
  readonly theme: (typeof THEMES)[number]
}

/** Widest first, since a card mounts at the first. */
export const VIEWS: readonly View[] = WIDTHS.toReversed().flatMap(width => THEMES.map(theme => ({ width, theme })))
/** The oldest host refuses an image with a side over 2,000 px. */
export const TALLEST_PICTURE = 1920

export const picturePath = (name: string, { width, theme }: View): string => `pictures/${name}.${width}.${theme}.png`

/** The paths of the card's pictures that were never taken, or are no longer in the run's folder. */
export const missingPictures = (run: Run, { name, card }: NamedCard): string[] =>
  VIEWS.map(view => picturePath(name, view)).filter(
    path => !card.shown?.pictures.includes(path) || !existsSync(join(run.folder, path)),
  )

export function cardsOf(trial: Trial): NamedCard[] {
  const scored = scoreOf(trial)
  if (!scored) return []
  const { earlier = [], ask, followUps = [] } = trial.case
  const opening = [...earlier.map(turn => turn.user), ask]
  return [scored, ...(scored.followUps ?? [])]
    .flatMap(({ cards }, turn) => cards.map(card => ({ card, requests: [...opening, ...followUps.slice(0, turn)] })))
    .map((found, index) => ({ ...found, name: `${trial.name}.${index + 1}` }))
}

/** Saves the trial with each of its cards as `change` returns it. */
export async function updateCards(run: Run, trial: Trial, change: (named: NamedCard) => Promise<ScoredCard>): Promise<void> {
  const changed = new Map<ScoredCard, ScoredCard>()
  for (const named of cardsOf(trial)) changed.set(named.card, await change(named))
  const updated = <A extends Reply>(reply: A): A => ({ ...reply, cards: reply.cards.map(card => changed.get(card)!) })
  const scored = scoreOf(trial)!
  await saveOutcome(run, trial, { ...updated(scored), followUps: scored.followUps?.map(updated) })
}
