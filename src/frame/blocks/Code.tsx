// Source code in colour, with marked lines and a Copy button.
import type * as Ui from '$dsh/ui'
import { useEffect, useMemo, useRef } from 'react'
import { textOf } from '../kit/shared/text.ts'
import { Listing, MOST_LINES, Tokens } from './code/Listing.tsx'
import { languageOf, toLines } from './code/tokens.ts'
import { CopyButton } from './CopyButton.tsx'
import { dedent } from './shared/text.ts'

/** `3`, `[1, 4]` and `"2-5,8"`, as pairs of a first and a last line. */
const rangesOf = (highlight: Ui.CodeProps['highlight']): number[][] =>
  Array.from(String(highlight ?? '').matchAll(/(\d+)(?:\s*[-–]\s*(\d+))?/g), ([, first, last = first]) => [
    Number(first),
    Number(last),
  ])

export const Code: typeof Ui.Code = props => {
  const { title, highlight, lineNumbers = highlight !== undefined, height, className } = props
  const source = dedent(props.source ?? props.code ?? textOf(props.children))
  const named = props.language ?? props.lang
  const language = languageOf(named, title)
  const lines = useMemo(() => toLines(source, language), [source, language])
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

  return (
    <Listing
      {...{ height, className }}
      name={title ?? named ?? ''}
      count={lines.length}
      tool={<CopyButton quiet text={source} />}
    >
      {lines.slice(0, MOST_LINES).map((tokens, index) => (
        <span
          key={index}
          ref={index + 1 === firstMarked ? marked : undefined}
          className="ui-line"
          data-gutter={lineNumbers ? String(index + 1).padStart(String(lines.length).length) : undefined}
          data-marked={ranges.some(([first, last]) => first! <= index + 1 && index + 1 <= last!) || undefined}
        >
          <Tokens tokens={tokens} />
          {'\n'}
        </span>
      ))}
    </Listing>
  )
}
