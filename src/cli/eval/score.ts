// Reads what the model answered in one trial.
import { splitReply } from '../../markdown/fences.ts'
import { fencesOf, resolveFences } from '../../markdown/versions.ts'
import type { Answer } from '../../contract/probe.ts'
import { type CardSource, inlineSource } from '../../contract/source.ts'
import { check } from '../../checker/check.ts'
import { explainFailure } from '../../node/repair/patches.ts'
import { SKILL_NAME } from '../../node/teaching/situation.ts'
import type { Outcome, ScoredCard } from './folder.ts'

const LISTING = /^[ >]*(`{3,}|~{3,})[^]*?^[ >]*\1/gm
/** The row of dashes under a table's head. */
const TABLE_RULE = /^(?=.*\|)[ >]*\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *\r?$/gm

const countTables = (prose: string): number => prose.replace(LISTING, '').match(TABLE_RULE)?.length ?? 0

/** In code mode the skill is loaded from inside a program. */
const loadsSkill = ({ name, args }: Answer['calls'][number]): boolean =>
  ['skill', 'run_code'].includes(name) && args.includes(SKILL_NAME)

function checked(kind: ScoredCard['kind'], source: CardSource): ScoredCard {
  const findings = check(source, true).findings.map(({ rule, severity, line, message }) => ({ rule, severity, line, message }))
  const cutOff = { rule: 'cut-off', severity: 'error', line: 1, message: 'The reply reached its token limit inside this card.' }
  return { kind, source, findings: source.phase === 'complete' ? findings : [cutOff] }
}

/** The last version of each card. A patch that did not apply is an error of the card that it was meant for. */
function inlineCards(answers: readonly Answer[]): ScoredCard[] {
  const outcomes = resolveFences(answers.flatMap(({ texts, finish }, step) => fencesOf(1, step, texts, finish === 'max-tokens')))
  const replaced = new Set(outcomes.map(({ version }) => version?.previous))
  function errorsOf({ failure }: (typeof outcomes)[number]): ScoredCard['findings'] {
    const message = failure ? explainFailure(failure).message : 'The reply reached its token limit inside this patch.'
    return [{ rule: 'failed-patch', severity: 'error', line: 1, message }]
  }

  return outcomes.flatMap((outcome): ScoredCard[] => {
    const { fence, version, target } = outcome
    if (!version)
      return target ? [] : [{ kind: 'inline', source: inlineSource(fence.text, fence.phase), findings: errorsOf(outcome) }]
    if (replaced.has(version)) return []
    const card = checked('inline', inlineSource(version.source, version.phase))
    const unapplied = outcomes.filter(other => !other.version && other.target === version)
    return [{ ...card, findings: [...unapplied.flatMap(errorsOf), ...card.findings] }]
  })
}

const failed = ({ finish }: Answer): boolean => finish === 'error' || finish === 'aborted'

/** `failure` is why dsh did not end well, if it did not. A trial with no whole answer is left out, never scored as "no card". */
export function score(answers: readonly Answer[], canvases: readonly CardSource[], failure?: string): Outcome {
  const ofChat = answers.filter(answer => answer.ofChat)
  const given = ofChat.filter(answer => !failed(answer))
  const last = ofChat.at(-1)
  if (!last || given.length === 0) return { leftOut: `it never reached the model: ${failure ?? 'dsh made no request'}` }
  if (failed(last) || (last.finish === 'tool-calls' && failure !== undefined)) {
    return { leftOut: `the model did not finish: ${failure ?? last.finish}` }
  }

  const segments = given.flatMap(({ texts, finish }) =>
    texts.flatMap(text => splitReply(text, finish === 'max-tokens' ? 'unfinished' : 'complete')),
  )
  const prose = segments.flatMap(segment => (segment.kind === 'prose' ? segment.text.trim() : [])).join('\n\n')
  const counts = answers.flatMap(answer => answer.tokens ?? [])
  const total = (side: 'input' | 'output'): number => counts.reduce((sum, tokens) => sum + tokens[side], 0)
  return {
    model: last.model,
    taught: ofChat[0]!.taught,
    prose,
    cards: [...inlineCards(given), ...canvases.map(source => checked('canvas', source))],
    loadedSkill: given.some(answer => answer.calls.some(loadsSkill)),
    tables: countTables(prose),
    listings: segments.filter(segment => segment.kind === 'listing').length,
    tokens: counts.length > 0 ? { input: total('input'), output: total('output') } : undefined,
  }
}
