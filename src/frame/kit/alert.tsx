// A note that stands out, with an optional icon.
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

const tone = (variant: string, colour: string): string =>
  `&:where([data-variant='${variant}']) { border-color: transparent; background-color: var(--color-${colour}-soft); color: var(--color-${colour}-ink) }`

css(`
.kit-alert {
  position: relative; width: 100%; padding: 10px 14px; border-width: 1px; border-radius: var(--dsw-radius-md); font-size: 0.875rem; line-height: 1.375rem;
  &:where(:has(> svg)) { padding-inline-start: 40px }
  & > :where(svg) { position: absolute; top: 13px; inset-inline-start: 14px; width: 1rem; height: 1rem }
  ${tone('destructive', 'danger')} ${tone('warning', 'warn')} ${tone('success', 'success')} ${tone('info', 'accent')}
}
.kit-alert-title { font-weight: 500 }
.kit-alert-action { position: absolute; top: 7px; inset-inline-end: 8px }
`)

const Root = part('div', 'alert', { role: 'alert' })

export const Alert = ({ variant, ...props }: ComponentProps<typeof Root> & { variant?: string }): ReactNode => (
  <Root data-variant={variant} {...props} />
)
export const AlertTitle = part('div', 'alert-title')
export const AlertDescription = part('div', 'alert-description')
export const AlertAction = part('div', 'alert-action')

// Claude's artifacts import these from here.
export * from './alert-dialog.tsx'
