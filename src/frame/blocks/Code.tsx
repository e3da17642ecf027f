// Source code in colour, with marked lines and a Copy button.
import type * as Ui from '$dsh/ui'
import { useEffect, useMemo, useRef, type ReactNode } from 'react'
import { say } from '../kit/shared/part.tsx'
import { textOf } from '../kit/shared/text.ts'
import { Listing, MOST_LINES, Tokens } from './code/Listing.tsx'
import { languageOf, toLines, type Token } from './code/tokens.ts'
import { CopyButton } from './CopyButton.tsx'
import { dedent } from './shared/text.ts'

/** `3`, `[1, 4]` and `"2-5,8"`, as pairs of a first and a last line. */
const rangesOf = (highlight: Ui.CodeProps['highlight']): number[][] =>
  Array.from(String(highlight ?? '').matchAll(/(\d+)(?:\s*[-–]\s*(\d+))?/g), ([, first, last = first]) => [
    Number(first),
    Number(last),
  ])

/** A terminal's codes for colours and the cursor, and for titles and links. */
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))/g

export const Code: typeof Ui.Code = props => {
  const { title, highlight, lineNumbers = highlight !== undefined, log, height, className } = props
  const source = dedent(String(props.source ?? props.code ?? textOf(props.children)).replace(TERMINAL_CODES, ''))
  const named = props.language ?? props.lang
  const language = languageOf(named ?? (log ? 'plain' : undefined), title)
  const lines = useMemo(() => toLines(source, language), [source, language])
  const skipped = log ? Math.max(0, lines.length - MOST_LINES) : 0
  const ranges = rangesOf(highlight)
  const firstMarked = ranges[0]?.[0]
  const marked = useRef<HTMLElement>(null)

  // A walk-through moves the mark, and the listing follows it. `scrollIntoView` would move the chat too.
  useEffect(() => {
    const line = marked.current
    const view = line?.closest('.ui-listing-view')
    if (!line || !view) return
    const isInView = line.offsetTop >= view.scrollTop && line.offsetTop + line.offsetHeight <= view.scrollTop + view.clientHeight
    if (!isInView) view.scrollTo({ top: line.offsetTop - view.clientHeight / 3 })
  }, [firstMarked])

  const drawLine = (tokens: readonly Token[], number: number): ReactNode => (
    <span
      key={number}
      ref={number === firstMarked ? marked : undefined}
      className="ui-line"
      data-gutter={lineNumbers ? String(number).padStart(String(lines.length).length) : undefined}
      data-marked={ranges.some(([first, last]) => first! <= number && number <= last!) || undefined}
    >
      <Tokens tokens={tokens} />
      {'\n'}
    </span>
  )

  return (
    <Listing
      {...{ log, height, className }}
      name={title ?? named ?? (log ? say('Output', '输出') : '')}
      count={lines.length}
      tool={<CopyButton quiet text={source} />}
    >
      {lines.slice(skipped, skipped + MOST_LINES).map((tokens, index) => drawLine(tokens, skipped + index + 1))}
    </Listing>
  )
}
