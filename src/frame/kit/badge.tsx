// A small label.
import { clsx, type ClassValue } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

const tone = (variant: string, colour: string): string =>
  `.kit-badge-${variant} { background-color: var(--color-${colour}-soft); color: var(--color-${colour}-ink) }`

css(`
.kit-badge {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 4px; width: fit-content; padding: 1px 8px; border: 1px solid transparent;
  border-radius: 999px; background-color: var(--color-primary); color: var(--color-primary-foreground); font-size: 0.75rem; font-weight: 500; line-height: 1.125rem;
  white-space: nowrap;
  & :where(svg) { width: 0.75rem; height: 0.75rem }
}
.kit-badge-secondary { background-color: var(--color-secondary); color: var(--color-muted) }
.kit-badge-outline, .kit-badge-ghost { background-color: transparent; color: var(--color-muted) }
.kit-badge-outline { border-color: var(--dsw-alias-border-l4) }
${tone('destructive', 'danger')} ${tone('warning', 'warn')} ${tone('success', 'success')} ${tone('info', 'accent')}
`)

const Root = part('span', 'badge')

export const badgeVariants = ({ variant, className }: { variant?: string | null; className?: ClassValue } = {}): string =>
  clsx('kit-badge', variant && `kit-badge-${variant}`, className)

export const Badge = ({ variant, className, ...props }: ComponentProps<typeof Root> & { variant?: string }): ReactNode => (
  <Root className={clsx(variant && `kit-badge-${variant}`, className)} {...props} />
)
