// Splits a reply into prose, cards and patches. It is a function of the text so far, so chunking cannot change the result.
import { dropLeadingTags, dropTrailingTags, findClose } from './fences/close.ts'
import {
  bodyOf,
  covers,
  type FenceLine,
  idIn,
  isWhole,
  mayNameCard,
  namesCard,
  namesPatch,
  nextFenceLine,
  opensListing,
} from './fences/lines.ts'
import type { Phase } from '../contract/source.ts'

export { CARD_LANGUAGE, PATCH_LANGUAGE } from './fences/lines.ts'

export interface CardSegment {
  /** A `listing` is a `tsx` or `jsx` block that could run. It also stays in the prose before it. */
  readonly kind: 'card' | 'patch' | 'listing'
  /** From `id=…` after the language. */
  readonly id?: string
  /** The text inside the fence. */
  readonly source: string
  readonly phase: Phase
  /** Where the source starts in the reply. Its lines match the reply's, less any indentation and quote marks. */
  readonly offset: number
}

export type Segment = { readonly kind: 'prose'; readonly text: string } | CardSegment

const CODE_START = /^(?:(?:import|export|const|let|var|function|async|class|type|interface|enum)\b|\/[/*]|["']use |<)/

/** The first line from `from` on that is not blank. */
function nextText(text: string, from: number): { readonly at: number; readonly whole: boolean } {
  const search = /[^\s>]/g
  search.lastIndex = from
  const at = search.exec(text)?.index ?? text.length
  return { at, whole: text.includes('\n', at) }
}

/** Prose can end in the opener's words too, so an opener glued to prose counts only when code follows. */
const opensCard = (text: string, line: FenceLine): boolean => {
  if (!namesCard(line)) return false
  const { at } = nextText(text, line.end)
  return line.leading || CODE_START.test(text.slice(at, at + 12))
}

/** The fence line that directly follows `line`, if one does. */
function fenceAfter(text: string, line: FenceLine): FenceLine | undefined {
  const next = nextFenceLine(text, line.end)
  return next?.leading && next.marksAt === nextText(text, line.end).at ? next : undefined
}

/** More text could still decide whether this line opens a card, or wraps one. */
function isUndecided(text: string, line: FenceLine): boolean {
  if (!isWhole(text, line)) return mayNameCard(line)
  const next = nextText(text, line.end)
  if (next.whole) return false
  if (!line.leading) return namesCard(line) && text.length - next.at < 12
  const inner = fenceAfter(text, line)
  return inner ? mayNameCard(inner) : /^[`~]{0,2}$/.test(text.slice(next.at))
}

/** The line that ends a listing: its closer, or a card's opener too wide to be part of it. */
function endOfListing(text: string, opener: FenceLine): FenceLine | undefined {
  let line = nextFenceLine(text, opener.end)
  for (; line; line = nextFenceLine(text, line.end)) {
    if (!covers(line, opener.marks)) continue
    if (line.leading && line.info === '') break
    if (line.marks !== opener.marks && opensCard(text, line)) break
  }
  return line
}

const isRunnable = (opener: FenceLine, source: string): boolean =>
  /^[tj]sx(?:\s|$)/i.test(opener.info) && /\bexport\s+default\s+[^\s{['"]|\bas\s+default\b/.test(source) && /<\/|\/>/.test(source)

/** `phase` is that of the reply: still `streaming`, ended normally (`complete`), or stopped or cut off (`unfinished`). */
export function splitReply(text: string, phase: Phase): readonly Segment[] {
  const growing = phase === 'streaming'
  const segments: Segment[] = []
  let proseFrom = 0
  let previous: FenceLine | undefined
  let wrapper: FenceLine | undefined

  function addProse(until: number): void {
    let prose = text.slice(proseFrom, until)
    if (previous) {
      // The rest of a list item would read as a code block, now that its bullet is in an earlier segment.
      const indent = new RegExp(`^ {1,${Math.max(1, previous.leading ? previous.before.length : 0)}}`, 'gm')
      prose = dropLeadingTags(prose).replace(/^(?:[ \t\r]*\n| .*\n?)+/, indented => indented.replace(indent, ''))
    }
    if (/[^\s>]/.test(prose)) segments.push({ kind: 'prose', text: prose })
  }

  function skip(from: number, to: number, opener: FenceLine): void {
    addProse(from)
    proseFrom = to
    previous = opener
  }

  for (let at = 0, line = nextFenceLine(text, 0); line; line = nextFenceLine(text, at)) {
    at = line.end
    if (growing && isUndecided(text, line)) {
      addProse(line.marksAt)
      return segments
    }
    const inner = opensListing(line) ? fenceAfter(text, line) : undefined
    if (wrapper && line.leading && line.info === '' && covers(line, wrapper.marks)) {
      skip(line.start, line.end, wrapper)
      wrapper = undefined
    } else if (inner && namesCard(inner)) {
      skip(line.marksAt, inner.start, line)
      wrapper = line
    } else if (opensCard(text, line)) {
      const close = findClose(text, line, growing)
      skip(line.marksAt, close.resume, line)
      const source = dropTrailingTags(bodyOf(text.slice(line.end, close.sourceEnd), line))
      const cardPhase = close.certain ? 'complete' : phase
      segments.push({ kind: namesPatch(line) ? 'patch' : 'card', id: idIn(line), source, phase: cardPhase, offset: line.end })
      if (cardPhase === 'streaming') return segments
      at = close.resume === close.sourceEnd ? close.resume : text.indexOf('\n', close.resume) + 1 || text.length
    } else if (opensListing(line)) {
      const last = endOfListing(text, line)
      if (!last) break
      const closed = last.info === ''
      at = closed ? last.end : last.start
      const source = bodyOf(text.slice(line.end, last.start), line)
      if (closed && (!growing || isWhole(text, last)) && isRunnable(line, source)) {
        skip(last.end, last.end, line)
        segments.push({ kind: 'listing', source, phase: 'complete', offset: line.end })
      }
    }
  }
  addProse(text.length)
  return segments
}

/** The cards that a reply writes whole, in order. */
export const cardsIn = (text: string, phase: Phase): readonly CardSegment[] =>
  splitReply(text, phase).filter((segment): segment is CardSegment => segment.kind === 'card')
