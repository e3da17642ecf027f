// Reads what the model answered in one trial.
import { isDeepStrictEqual } from 'node:util'
import { splitReply } from '../../markdown/fences.ts'
import { currentVersions, fencesOf, type Outcome as FenceOutcome, resolveFences, type Version } from '../../markdown/versions.ts'
import { canvasFile } from '../../contract/canvas.ts'
import type { Answer, ToolUse } from '../../contract/probe.ts'
import { type CardSource, inlineSource } from '../../contract/source.ts'
import { check } from '../../checker/check.ts'
import { namesCanvas } from '../../node/canvas/arguments.ts'
import { explainFailure } from '../../node/repair/patches.ts'
import { SKILL_NAME } from '../../node/teaching/situation.ts'
import type { Outcome, Reply, ScoredCard } from './folder.ts'

/** What happened in one trial. */
export interface Played {
  /** The scripted replies before the case's request. A patch may change a card in one of them. */
  readonly earlier: readonly string[]
  readonly answers: readonly Answer[]
  readonly tools: readonly ToolUse[]
  /** For the request and for each follow-up, the workspace's canvases once it was answered. */
  readonly canvases: readonly (readonly CardSource[])[]
  /** Why dsh did not end well, if it did not. */
  readonly failure?: string
}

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

function patchErrors({ failure, fence }: FenceOutcome): ScoredCard['findings'] {
  const otherwise =
    fence.phase === 'complete' ? 'The patch changes nothing.' : 'The reply reached its token limit inside this patch.'
  return [{ rule: 'failed-patch', severity: 'error', line: 1, message: failure ? explainFailure(failure).message : otherwise }]
}

/** The last version of each card that one reply touched. A patch that did not apply is an error of the card that it was meant for. */
function inlineCards(outcomes: readonly FenceOutcome[]): ScoredCard[] {
  const replaced = new Set(outcomes.map(({ version }) => version?.previous))
  const listed = new Set<Version>()
  return outcomes.flatMap((outcome): ScoredCard[] => {
    const { fence } = outcome
    const version = outcome.version ?? outcome.target
    if (!version) return [{ kind: 'inline', source: inlineSource(fence.text, fence.phase), findings: patchErrors(outcome) }]
    if (replaced.has(version) || listed.has(version)) return []
    listed.add(version)
    const card = checked('inline', inlineSource(version.source, version.phase))
    const unapplied = outcomes.filter(other => !other.version && other.target === version)
    return [{ ...card, findings: [...unapplied.flatMap(patchErrors), ...card.findings] }]
  })
}

/** Whether a call of one of the host's file tools changes part of a file, as a patch fence does for an inline card. */
function isEdit({ name, args }: ToolUse): boolean {
  const { command = '' } = (args ?? {}) as { command?: string }
  return name === 'str_replace_editor' ? ['str_replace', 'insert'].includes(command) : ['edit', 'apply_patch'].includes(name)
}

const failed = ({ finish }: Answer): boolean => finish === 'error' || finish === 'aborted'

/** The chat's own answers in one turn. An attempt that failed and was repeated is not among them. */
const givenIn = ({ answers }: Played, turn: number): Answer[] =>
  answers.filter(answer => answer.turn === turn && answer.ofChat && !failed(answer))

function whyUnanswered(played: Played, turn: number): string | undefined {
  const { answers, failure } = played
  const last = answers.findLast(answer => answer.ofChat && answer.turn === turn)
  const [subject, where] = turn === 0 ? ['it', ''] : [`follow-up ${turn}`, ` follow-up ${turn}`]
  if (!last || givenIn(played, turn).length === 0)
    return `${subject} never reached the model: ${failure ?? 'dsh made no request'}`
  const brokeOff = failed(last) || (last.finish === 'tool-calls' && failure !== undefined)
  return brokeOff ? `the model did not finish${where}: ${failure ?? last.finish}` : undefined
}

const segmentsOf = (answers: readonly Answer[]): ReturnType<typeof splitReply> =>
  answers.flatMap(({ texts, finish }) =>
    texts.flatMap(text => splitReply(text, finish === 'max-tokens' ? 'unfinished' : 'complete')),
  )

/** `outcomes` are those of the whole chat, in which the scripted replies have negative turns. */
function replyIn(played: Played, turn: number, outcomes: readonly FenceOutcome[]): Reply {
  const own = outcomes.filter(({ fence }) => fence.place.turn === turn)
  const canvasesBefore = played.canvases[turn - 1] ?? []
  const changed = played.canvases[turn]!.filter(canvas => !canvasesBefore.some(old => isDeepStrictEqual(old, canvas)))

  const hadCard = canvasesBefore.length + currentVersions(outcomes.filter(({ fence }) => fence.place.turn < turn)).length > 0
  const edits = played.tools.filter(
    use => use.turn === turn && isEdit(use) && canvasesBefore.some(({ entry }) => namesCanvas(use.args, canvasFile(entry)!.id)),
  )
  const applied = [
    ...own.filter(({ fence }) => fence.kind === 'patch').map(({ version }) => version !== undefined),
    ...edits.map(use => !use.failed),
  ]

  const counts = played.answers.flatMap(answer => (answer.turn === turn ? (answer.tokens ?? []) : []))
  const total = (side: 'input' | 'output'): number => counts.reduce((sum, tokens) => sum + tokens[side], 0)
  return {
    prose: segmentsOf(givenIn(played, turn))
      .flatMap(segment => (segment.kind === 'prose' ? segment.text.trim() : []))
      .join('\n\n'),
    cards: [...inlineCards(own), ...changed.map(source => checked('canvas', source))],
    patches: hadCard ? { sent: applied.length, applied: applied.filter(Boolean).length } : undefined,
    tokens: counts.length > 0 ? { input: total('input'), output: total('output') } : undefined,
  }
}

/** A trial that lacks a whole answer to any of its messages is left out, never scored as "no card" or "no patch". */
export function score(played: Played): Outcome {
  const turns = played.canvases.map((_, turn) => turn)
  const leftOut = turns.map(turn => whyUnanswered(played, turn)).find(Boolean)
  if (leftOut !== undefined) return { leftOut }

  const outcomes = resolveFences([
    ...played.earlier.flatMap((text, index) => fencesOf(index - played.earlier.length, 0, [text], false)),
    ...turns.flatMap(turn =>
      givenIn(played, turn).flatMap(({ texts, finish }, step) => fencesOf(turn, step, texts, finish === 'max-tokens')),
    ),
  ])
  const [first, ...followUps] = turns.map(turn => replyIn(played, turn, outcomes))
  const given = givenIn(played, 0)
  return {
    model: given.at(-1)!.model,
    taught: given[0]!.taught,
    ...first!,
    loadedSkill: given.some(answer => answer.calls.some(loadsSkill)),
    tables: countTables(first!.prose),
    listings: segmentsOf(given).filter(segment => segment.kind === 'listing').length,
    followUps: followUps.length > 0 ? followUps : undefined,
  }
}
