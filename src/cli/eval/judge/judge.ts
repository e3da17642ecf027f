// Has each card of a run scored by each judge. A question that a judge has answered before is not asked again.
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Question } from '../../../contract/probe.ts'
import { CannotRun } from '../../../utils/CannotRun.ts'
import { forShell } from '../../terminal.ts'
import { cardsOf, missingPictures, type NamedCard, picturePath, updateCards, VIEWS } from '../cards.ts'
import { readJson } from '../cases.ts'
import { Rating, type Run, type Verdict, writeJson } from '../folder.ts'
import { workThrough } from '../queue.ts'
import type { Panel } from './ask.ts'
import { cacheKey, digestOf, questionAbout, readRating, RUBRIC_ID } from './rubric.ts'

/** A score from fewer pictures would not mean the same, so a card that lacks one is refused. */
async function prepare(run: Run, named: NamedCard): Promise<Question | { readonly refused: string }> {
  const paths = VIEWS.map(view => picturePath(named.name, view))
  const missing = missingPictures(run, named)
  if (missing.length === 0) return questionAbout(named, await Promise.all(paths.map(path => readFile(join(run.folder, path)))))
  return {
    refused: `${missing.length === paths.length ? 'its pictures are' : `${missing.join(', ')} ${missing.length > 1 ? 'are' : 'is'}`} missing`,
  }
}

/** Counts the scores that the run now has from these judges, and those that it lacks. */
export async function judgeRun(
  run: Run,
  given: readonly string[],
  panel: Panel,
  jobs: number,
): Promise<{ scored: number; leftOut: number }> {
  const cards = run.trials.flatMap(cardsOf)
  if (cards.length === 0) throw new CannotRun(`The run in ${run.folder} has no card to judge.`)
  const refusals = new Map<string, string>()
  /** By card. The questions themselves hold the pictures, and are too large to keep. */
  const digests = new Map<string, string>()
  for (const named of cards) {
    const question = await prepare(run, named)
    if ('refused' in question) refusals.set(named.name, question.refused)
    else digests.set(named.name, digestOf(question))
  }
  if (digests.size === 0) {
    const takes = `"dsh-live-ui eval report ${forShell(run.folder)}" takes them`
    throw new CannotRun(`No card in ${run.folder} has all ${VIEWS.length} of its pictures. ${takes}.`)
  }

  const judges = await panel.resolve(given)
  const cacheFile = (judge: string, name: string): string =>
    join(run.folder, 'ratings', `${cacheKey(judge, digests.get(name)!)}.json`)
  const unasked = (name: string): string[] => judges.filter(judge => !existsSync(cacheFile(judge, name)))
  /** By cache file. A failure is not cached, so the next run asks again. */
  const failures = new Map<string, string>()

  // Cards that are the same in every byte are asked about once. Those that failed before go last, so that they cannot stop the rest.
  const distinct = new Map(cards.filter(({ name }) => digests.has(name)).map(named => [digests.get(named.name), named]))
  const hasFailed = ({ card }: NamedCard): number =>
    Number(card.verdicts?.some(verdict => 'leftOut' in verdict && verdict.asked) ?? false)
  const items = [...distinct.values()].filter(({ name }) => unasked(name).length > 0).sort((a, b) => hasFailed(a) - hasFailed(b))
  const resume = `dsh-live-ui eval judge ${forShell(run.folder)} --judges ${forShell(judges.join(','))}`

  await workThrough({ items, jobs, verb: 'Judging', noun: 'card', resume }, async (named, signal) => {
    const question = await prepare(run, named)
    if ('refused' in question || digestOf(question) !== digests.get(named.name))
      throw new CannotRun(`The pictures of ${named.name} changed while the run was judged. "${resume}" resumes.`)
    let isAnswered = false
    for (const answer of await panel.ask(unasked(named.name), question, signal)) {
      const file = cacheFile(answer.judge, named.name)
      const rating = 'text' in answer ? readRating(answer.text) : undefined
      if (rating) await writeJson(file, rating)
      else if ('failure' in answer) failures.set(file, `it gave no answer: ${answer.failure}`)
      else failures.set(file, `its answer has no score from 1 to 10 with reasons: ${answer.text.slice(0, 200).toWellFormed()}`)
      isAnswered ||= rating !== undefined
    }
    return isAnswered
  })

  async function verdictOf(judge: string, name: string): Promise<Verdict> {
    const refused = refusals.get(name)
    if (refused !== undefined) return { judge, leftOut: refused, asked: false }
    const file = cacheFile(judge, name)
    if (existsSync(file)) return { judge, rubric: RUBRIC_ID, ...(await readJson(file, Rating)) }
    return { judge, leftOut: failures.get(file) ?? 'the judging stopped early', asked: failures.has(file) }
  }

  const counts = { scored: 0, leftOut: 0 }
  for (const trial of run.trials.filter(own => cardsOf(own).length > 0)) {
    await updateCards(run, trial, async ({ name, card }) => {
      const verdicts = await Promise.all(judges.map(judge => verdictOf(judge, name)))
      for (const verdict of verdicts) counts['score' in verdict ? 'scored' : 'leftOut']++
      return { ...card, verdicts: [...(card.verdicts ?? []).filter(({ judge }) => !judges.includes(judge)), ...verdicts] }
    })
  }
  return counts
}
