// A bar that fills.
import * as Primitive from '@radix-ui/react-progress'
import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part, say } from './shared/part.tsx'

css(`
.kit-progress { width: 100%; height: 6px; border-radius: 999px; background-color: var(--color-line-2); overflow: hidden }
.kit-progress-indicator { height: 100%; border-radius: inherit; background-color: var(--color-accent); transition: width 0.2s }
`)

const Root = part(Primitive.Root, 'progress')

/** A value out of range is drawn at the nearer end. Radix would call the bar indeterminate. */
export function Progress({
  value,
  max,
  indicatorClassName,
  ...props
}: ComponentProps<typeof Root> & { indicatorClassName?: string }): ReactNode {
  const end = max !== undefined && max > 0 ? max : 100
  const done = Math.min(Math.max(Number(value) || 0, 0), end)
  return (
    <Root aria-label={say('Progress', '进度')} value={value == null ? null : done} max={end} {...props}>
      <Primitive.Indicator
        data-slot="progress-indicator"
        className={clsx('kit-progress-indicator', indicatorClassName)}
        style={{ width: `${(100 * done) / end}%` }}
      />
    </Root>
  )
}
