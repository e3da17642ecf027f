// The box that Code and Diff share: a head, and lines that scroll.
import type { ReactNode } from 'react'
import { css } from '../../kit/shared/css.ts'
import { say } from '../../kit/shared/part.tsx'
import { focusableWhileScrolling } from '../../kit/shared/scroll.ts'
import { blockClass } from '../shared/styles.ts'
import type { Token } from './tokens.ts'

/** A chart colour, taken far enough towards the text's to be read at 4.5:1, on a tinted line too. */
const ink = (chart: number): string => `color-mix(in srgb, var(--color-chart-${chart}) 68%, var(--color-label))`
const INKS = {
  'comment prolog doctype punctuation': 'var(--color-muted)',
  'keyword atrule important': ink(5),
  'string char attr-value regex inserted': ink(3),
  'number boolean constant symbol variable': ink(2),
  'function property attr-name key': ink(1),
  'class-name builtin tag selector deleted': ink(4),
}
const inkRules = Object.entries(INKS).map(
  ([kinds, colour]) => `& :where(${kinds.replace(/\S+/g, "[data-token~='$&']").replaceAll(' ', ', ')}) { color: ${colour} }`,
)

// Line numbers and signs are generated content, so that they are not copied with a selection.
// A log is a reversed column, which starts scrolled to its end and stays there unless the reader scrolls up.
css(`
.ui-listing { width: 100%; border-width: 1px; border-radius: var(--dsw-radius-md); overflow: hidden }
.ui-listing-head {
  display: flex; align-items: center; justify-content: space-between; gap: 8px; min-height: 32px; padding-inline: 12px 4px; background-color: var(--color-sunken);
  & > :where(.ui-hint) { min-width: 0; overflow-wrap: anywhere }
}
.ui-listing-view { position: relative; contain: inline-size; overflow: auto; outline-offset: -2px }
.ui-listing-lines { width: max-content; min-width: 100%; margin: 0; padding-block: 8px; font-size: 0.8125rem; line-height: 1.25rem; ${inkRules.join('\n')} }
.ui-listing-view:where([role='log']) {
  display: flex; flex-direction: column-reverse;
  & > :where(pre) { flex: none; width: auto; white-space: pre-wrap; overflow-wrap: anywhere }
}
.ui-line {
  display: block; min-height: 1.25rem; padding-inline: 12px; text-decoration: none;
  &:where([data-gutter])::before { content: attr(data-gutter); margin-inline-end: 12px; color: var(--color-muted) }
  &:where([data-marked]) { background-color: var(--color-accent-soft); box-shadow: inset 2px 0 var(--color-accent) }
  &:where(ins) { --ui-change: var(--color-success) }
  &:where(del) { --ui-change: var(--color-danger) }
  &:where(ins, del) { background-color: color-mix(in srgb, var(--ui-change) 10%, transparent) }
  & :where(mark) { border-radius: 2px; background-color: color-mix(in srgb, var(--ui-change) 22%, transparent); color: var(--color-label) }
  &:where([data-note]) { background-color: var(--color-sunken); color: var(--color-muted) }
}
`)

/** More lines than this are not drawn. */
export const MOST_LINES = 5000

export const Tokens = ({ tokens }: { tokens: readonly Token[] }): ReactNode =>
  tokens.map(({ text, kind }, index) =>
    kind ? (
      <span key={index} data-token={kind}>
        {text}
      </span>
    ) : (
      text
    ),
  )

interface ListingProps {
  readonly name: string
  readonly tool: ReactNode
  /** How many lines there are, with those that were not drawn. */
  readonly count: number
  /** Whether the last lines are the ones to show. */
  readonly log?: boolean
  readonly height?: number
  readonly className?: string
  readonly children: ReactNode
}

export function Listing({ name, tool, count, log, height = log ? 280 : 480, className, children }: ListingProps): ReactNode {
  const undrawn = count > MOST_LINES && (
    <span className="ui-line" data-note>
      {say(`${count - MOST_LINES} more lines`, `还有 ${count - MOST_LINES} 行`)}
    </span>
  )
  return (
    <div className={blockClass('ui-listing', className)}>
      <div className="ui-listing-head">
        <span className="ui-hint">{name}</span>
        {tool}
      </div>
      <div
        ref={focusableWhileScrolling}
        className="ui-listing-view"
        role={log ? 'log' : 'group'}
        aria-label={name || say('Code', '代码')}
        style={{ maxHeight: height }}
      >
        <pre className="ui-listing-lines" translate="no">
          <code>
            {log && undrawn}
            {children}
            {!log && undrawn}
          </code>
        </pre>
      </div>
    </div>
  )
}
