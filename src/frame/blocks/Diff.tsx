// What changed between two texts, line by line, with the changed words marked.
import type * as Ui from '$dsh/ui'
import { useMemo, useState, type ReactNode } from 'react'
import { say } from '../kit/shared/part.tsx'
import { changedWords, compare, readPatch, type Line, type Piece } from './code/changes.ts'
import { Listing, MOST_LINES, Tokens } from './code/Listing.tsx'
import { languageOf, toLines, type Token } from './code/tokens.ts'

const SIGNS = { added: '+', removed: '−', same: ' ', note: ' ' }
const TAGS = { added: 'ins', removed: 'del', same: 'span', note: 'span' } as const

/** Each side is coloured as one text, so that a comment or a string can span lines. */
function colourLines(lines: readonly Line[], language: string): Map<Line, Token[]> {
  const side = (own: Line['kind']): [Line, Token[]][] => {
    const kept = lines.filter(({ kind }) => kind === own || kind === 'same')
    const tokens = toLines(kept.map(line => line.text).join('\n'), language)
    return kept.map((line, index) => [line, tokens[index]!])
  }
  return new Map([...side('removed'), ...side('added')])
}

/** The tokens between two offsets in their line. */
function slice(tokens: readonly Token[], from: number, to: number): Token[] {
  let at = 0
  return tokens.flatMap(token => {
    const text = token.text.slice(Math.max(0, from - at), Math.max(0, to - at))
    at += token.text.length
    return text === '' ? [] : [{ ...token, text }]
  })
}

function markWords(tokens: readonly Token[], pieces: readonly Piece[]): ReactNode {
  let at = 0
  return pieces.map(({ text, isChanged }, index) => {
    at += text.length
    return isChanged ? <mark key={index}>{text}</mark> : <Tokens key={index} tokens={slice(tokens, at - text.length, at)} />
  })
}

export const Diff: typeof Ui.Diff = props => {
  const { before, after, patch, title, context = 3, height, className } = props
  const named = props.language ?? props.lang
  const [showsAll, setShowsAll] = useState(false)
  const { lines, colours, words } = useMemo(() => {
    const all = patch === undefined ? compare(before, after) : readPatch(patch)
    const file = title ?? all.find(line => line.kind === 'note' && /^\S+\.\w+$/.test(line.text))?.text
    // With no hint of a language, the texts may well be prose.
    const language = (named ?? file) === undefined ? 'plain' : languageOf(named ?? file?.split(/[./]/).at(-1))
    return { lines: all, colours: colourLines(all, language), words: changedWords(all.slice(0, MOST_LINES)) }
  }, [before, after, patch, named, title])

  const isNearChange = (index: number): boolean =>
    lines.slice(Math.max(0, index - context), index + context + 1).some(line => line.kind !== 'same')
  const near = lines.flatMap((_, index) => (patch !== undefined || isNearChange(index) ? [index] : []))
  const shown = showsAll ? lines.map((_, index) => index) : near
  const digits = String(lines.reduce((most, line) => Math.max(most, line.number ?? 0), 0)).length
  const count = (kind: Line['kind']): number => lines.filter(line => line.kind === kind).length

  function gap(from: number, to: number): ReactNode {
    const skipped = to - from - 1
    return (
      skipped > 0 && (
        <span className="ui-line" data-note>
          {say(`⋯ ${skipped} unchanged ${skipped === 1 ? 'line' : 'lines'}`, `⋯ ${skipped} 行未改动`)}
        </span>
      )
    )
  }

  function draw(index: number, position: number): ReactNode {
    const line = lines[index]!
    const Tag = TAGS[line.kind]
    const tokens = colours.get(line) ?? [{ text: line.text }]
    const pieces = words.get(index)
    const gutter = line.kind === 'note' ? undefined : `${String(line.number ?? '').padStart(digits)} ${SIGNS[line.kind]}`
    return (
      <span key={index}>
        {gap(shown[position - 1] ?? -1, index)}
        <Tag className="ui-line" data-gutter={gutter} data-note={line.kind === 'note' || undefined}>
          {pieces ? markWords(tokens, pieces) : <Tokens tokens={tokens} />}
          {'\n'}
        </Tag>
      </span>
    )
  }

  const summary =
    count('added') + count('removed') === 0 ? say('No changes', '没有改动') : `+${count('added')} −${count('removed')}`
  const tool = near.length < lines.length && (
    <button type="button" className="ui-button" data-look="quiet" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? say('Changes only', '只看改动') : say('Show all', '显示全部')}
    </button>
  )
  return (
    <Listing {...{ tool, height, className }} name={[title, summary].filter(Boolean).join(' · ')} count={shown.length}>
      {shown.slice(0, MOST_LINES).map(draw)}
      {shown.length <= MOST_LINES && gap(shown.at(-1) ?? -1, lines.length)}
    </Listing>
  )
}
