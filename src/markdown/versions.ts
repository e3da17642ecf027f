// Works out a chat's cards and their versions from its fences alone. The page, the node half and the command all use this.
import type { Fence, Place } from '../contract/fence.ts'
import type { Phase } from '../contract/source.ts'
import { splitReply } from './fences.ts'
import { applyPatch, type Edit, type PatchFailure } from './patch.ts'
import { rootName } from './rootName.ts'

export interface Version {
  /** The card's `id`, or else the name of its first version's root component, which is empty until that has ended. */
  readonly name: string
  /** Where the card's first version stands. It tells one card from another, since names can repeat. */
  readonly origin: Place
  /** Where this version stands. */
  readonly place: Place
  /** Counts from 1. */
  readonly number: number
  readonly source: string
  readonly phase: Phase
  readonly previous?: Version
  /** Set when a patch made it. */
  readonly edits?: readonly Edit[]
}

/** What came of one fence. */
export interface Outcome {
  readonly fence: Fence
  /** A patch has none if it failed, was stopped, or has not closed a block yet. */
  readonly version?: Version
  /** The version that a patch is meant to change. */
  readonly target?: Version
  /** Only a complete patch has one. */
  readonly failure?: PatchFailure
}

export const keyOf = ({ turn, step, index }: Place): string => `${turn}.${step}.${index}`
export const comparePlaces = (a: Place, b: Place): number => a.turn - b.turn || a.step - b.step || a.index - b.index
const samePlace = (a: Place, b: Place): boolean => comparePlaces(a, b) === 0

/** The fences of one message of the model. Only its last text can be `unfinished`. */
export function fencesOf(turn: number, step: number, texts: readonly string[], unfinished: boolean): Fence[] {
  return texts
    .flatMap((text, at) => splitReply(text, unfinished && at === texts.length - 1 ? 'unfinished' : 'complete'))
    .flatMap(part => (part.kind === 'card' || part.kind === 'patch' ? [{ ...part, kind: part.kind }] : []))
    .map(({ kind, id, source, phase }, index) => ({ place: { turn, step, index }, kind, id, text: source, phase }))
}

/** The newest version of each card, with the card that was written or changed last at the end. A stopped card is left out. */
export function currentVersions(outcomes: readonly Outcome[]): Version[] {
  const versions = outcomes.flatMap(({ version }) => (version && version.phase !== 'unfinished' ? [version] : []))
  const replaced = new Set(versions.map(version => version.previous))
  return versions.filter(version => !replaced.has(version))
}

/** The `id` that names this card and no other: its name, or `App#2` for the second of several cards named `App`. */
export function idOf(cards: readonly Version[], { name, origin }: Version): string {
  const namesakes = cards.filter(card => card.name === name)
  return namesakes.length > 1 ? `${name}#${namesakes.filter(card => comparePlaces(card.origin, origin) <= 0).length}` : name
}

const withId = (cards: readonly Version[], id: string): Version | undefined =>
  cards.findLast(card => card.name === id) ?? (id.includes('#') ? cards.find(card => idOf(cards, card) === id) : undefined)

const spelledLoosely = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '')

/** The newest card that `id` names, or the newest of all. `loan-plan` also finds `LoanPlan`, and a root's present name finds its card. */
export function findCard(cards: readonly Version[], id?: string): Version | undefined {
  if (id === undefined) return cards.at(-1)
  const isLike = (name: string): boolean => spelledLoosely(name) === spelledLoosely(id)
  return withId(cards, id) ?? cards.findLast(card => isLike(card.name)) ?? cards.findLast(card => isLike(rootName(card.source)))
}

/** The current version of the card that the fence at `place` wrote, changed or failed to change. */
export function cardAt(outcomes: readonly Outcome[], place: Place): Version | undefined {
  const outcome = outcomes.find(({ fence }) => samePlace(fence.place, place))
  const origin = (outcome?.version ?? outcome?.target)?.origin
  return origin && currentVersions(outcomes).find(card => samePlace(card.origin, origin))
}

function sharedLines(a: string, b: string): number {
  const lines = new Set(a.split('\n').map(line => line.trim()))
  return b.split('\n').filter(line => lines.has(line.trim())).length
}

/** Asked for a repair, a model may write the card again without its `id`. That replaces the broken card which it is most like. */
function repairedBy({ repairs = [], place, text, phase }: Fence, earlier: readonly Outcome[]): Version | undefined {
  const waiting = [...new Set(repairs.flatMap(broken => cardAt(earlier, broken) ?? []))].filter(
    card => card.place.turn < place.turn,
  )
  if (waiting.length > 1 && phase === 'streaming') return undefined
  return waiting.sort((a, b) => sharedLines(text, b.source) - sharedLines(text, a.source))[0]
}

const versionAfter = (previous: Version, { place, phase }: Fence, source: string, edits?: readonly Edit[]): Version => ({
  name: previous.name,
  origin: previous.origin,
  place,
  number: previous.number + 1,
  source,
  phase,
  previous,
  edits,
})

function cardOutcome(fence: Fence, earlier: readonly Outcome[]): Outcome {
  const { id, place, text, phase } = fence
  // A card that was stopped replaces nothing, so the version that works stays.
  const previous =
    phase === 'unfinished' ? undefined : id === undefined ? repairedBy(fence, earlier) : withId(currentVersions(earlier), id)
  if (previous) return { fence, version: versionAfter(previous, fence, text) }
  const name = id ?? (phase === 'streaming' ? '' : rootName(text))
  return { fence, version: { name, origin: place, place, number: 1, source: text, phase } }
}

function patchOutcome(fence: Fence, earlier: readonly Outcome[]): Outcome {
  const cards = currentVersions(earlier)
  const target = findCard(cards, fence.id)
  const whole = fence.phase === 'complete'
  if (fence.phase === 'unfinished' || (!target && !whole)) return { fence, target }
  if (!target) return { fence, failure: { reason: 'no-card', line: 0, known: cards.map(card => idOf(cards, card)) } }
  const patched = applyPatch(target.source, fence.text, whole)
  if ('failure' in patched) return { fence, target, failure: whole ? patched.failure : undefined }
  if (patched.edits.length === 0) return { fence, target }
  return { fence, target, version: versionAfter(target, fence, patched.source, patched.edits) }
}

/** `fences` are in the chat's order. Outcomes in `known` are reused up to the first fence that is a different object. */
export function resolveFences(fences: readonly Fence[], known: readonly Outcome[] = []): Outcome[] {
  const changed = fences.findIndex((fence, at) => known[at]?.fence !== fence)
  const outcomes = known.slice(0, changed < 0 ? fences.length : changed)
  for (const fence of fences.slice(outcomes.length))
    outcomes.push((fence.kind === 'card' ? cardOutcome : patchOutcome)(fence, outcomes))
  return outcomes
}
