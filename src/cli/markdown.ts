// The cards of a Markdown file, with its patches applied, and the way back from a card's lines to the file's.
import { Lines } from '../checker/static/lines.ts'
import type { Finding } from '../contract/finding.ts'
import { inlineSource, type Position } from '../contract/source.ts'
import { splitReply } from '../markdown/fences.ts'
import { currentVersions, fencesOf, resolveFences, type Version } from '../markdown/versions.ts'
import { explainFailure } from '../node/repair/patches.ts'
import type { Found, FoundCard } from './cards.ts'

/** The fence that last wrote a line of this version, and the line within that fence. All count from 0. */
function writerOf(version: Version, row: number): { readonly fence: number; readonly row: number } {
  const { place, previous, edits } = version
  if (!previous || !edits) return { fence: place.index, row }
  let before = row
  for (const { at, removed, text, line } of edits.toReversed()) {
    const added = text.split('\n').length - 1
    if (text !== '' && before >= at && before <= at + added) return { fence: place.index, row: line + before - at }
    if (before >= at) before += removed - added
  }
  return writerOf(previous, before)
}

/** How far right the file has a card's line. A fence in a list or a quote has a margin, and a patch may hold only part of a line. */
function shiftOf(inFile: string, inCard: string): number {
  const whole = inFile.lastIndexOf(inCard.trim())
  if (whole >= 0) return whole - inCard.indexOf(inCard.trim())
  const part = inFile.replace(/^[\s>]*/, '')
  return inCard.includes(part) ? inFile.length - part.length - inCard.indexOf(part) : 0
}

export function cardsInMarkdown(file: string, text: string): Found {
  const outer = new Lines(text)
  /** The first line inside each fence. */
  const starts = splitReply(text, 'complete').flatMap(part =>
    part.kind === 'card' || part.kind === 'patch' ? [outer.placeOf(part.offset).line] : [],
  )
  const outcomes = resolveFences(fencesOf(1, 1, [text], false))
  const nameOf = ({ place }: Version): string => `${file}:${starts[place.index]! - 1}`

  const cards = currentVersions(outcomes).map((version): FoundCard => {
    const own = new Lines(version.source)
    function locate(position: Position): Position {
      const { fence, row } = writerOf(version, position.line - 1)
      const line = starts[fence]! + row
      return { file, line, column: Math.max(1, position.column + shiftOf(outer.textOf(line), own.textOf(position.line))) }
    }
    return { name: nameOf(version), source: inlineSource(version.source, 'complete'), locate }
  })

  const failedPatches = outcomes.flatMap(({ fence, failure }): Finding[] => {
    if (!failure) return []
    const { message, fix, lines } = explainFailure(failure)
    const line = starts[fence.place.index]! + (failure.reason === 'no-card' ? -1 : failure.line)
    const place = outer.placeOf(outer.offsetOf(line, 1))
    return [{ ...place, file, rule: 'failed-patch', severity: 'error', message, fix: [fix, ...lines].join(' ') }]
  })

  const rewritten = outcomes.flatMap(({ version }) =>
    version?.previous && !version.edits
      ? [{ what: nameOf(version.previous), why: `${nameOf(version)} is its next version` }]
      : [],
  )
  return { cards, failedPatches, skipped: outcomes.length > 0 ? rewritten : [{ what: file, why: 'it has no ui4a/tsx fence' }] }
}
