// One figure, with its label and its change.
import type * as Ui from '$dsh/ui'
import type { ReactNode } from 'react'
import { css } from '../kit/shared/css.ts'
import { createFormatter, DASH, toNumber } from './shared/numbers.ts'
import { blockClass } from './shared/styles.ts'

css(`
.ui-stat {
  & :where(.ui-stat-value) { font-size: 1.375rem; font-weight: 500; line-height: 1.875rem; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
  & :where(.ui-stat-value[data-long]) { font-size: 1.0625rem }
  & :where(.ui-stat-delta) { margin-inline-end: 6px; font-weight: 500 }
  ${['accent', 'success', 'warn', 'danger'].map(tone => `& :where([data-tone='${tone}']) { color: var(--color-${tone}-ink) }`).join('\n')}
}
`)

/** More characters than this may not fit half of a phone's width at the full size. */
const LONG = 11

function Delta({ delta, good = 'up', locale }: Ui.StatProps): ReactNode {
  if (delta == null || (typeof delta === 'number' && !Number.isFinite(delta))) return null
  const text =
    typeof delta === 'number' ? createFormatter({ format: 'percent', locale }, { signDisplay: 'exceptZero' })(delta) : delta
  const direction = /^[-−]/.test(text) ? 'down' : text.startsWith('+') ? 'up' : undefined
  return (
    <span className="ui-stat-delta" data-tone={direction && (direction === good ? 'success' : 'danger')}>
      {text}
    </span>
  )
}

function figureOf(props: Ui.StatProps): ReactNode {
  const { value, format, digits, unit } = props
  if (typeof value === 'number' || typeof value === 'bigint') return createFormatter(props)(Number(value))
  if (typeof value !== 'string') return value ?? DASH
  // Text such as `total.toFixed(2)` keeps its digits, and still gets its unit.
  const number = (format ?? digits ?? unit) === undefined ? undefined : toNumber(value)
  const kept = format === undefined ? { digits: digits ?? value.split('.')[1]?.length } : {}
  return number === undefined ? [value, unit].join(' ').trim() : createFormatter({ ...props, ...kept })(number)
}

export const Stat: typeof Ui.Stat = props => {
  const { label, tone, delta, hint, children, className } = props
  const figure = figureOf(props)
  return (
    <dl className={blockClass('ui-stat', className)}>
      <dt className="ui-label">{label}</dt>
      <dd
        className="ui-stat-value"
        data-tone={tone}
        data-long={(typeof figure === 'string' && figure.length > LONG) || undefined}
      >
        {figure}
      </dd>
      {(delta ?? hint ?? children) != null && (
        <dd className="ui-hint">
          <Delta {...props} />
          {hint}
          {children}
        </dd>
      )}
    </dl>
  )
}
