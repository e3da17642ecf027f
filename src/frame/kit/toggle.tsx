// A button that stays pressed.
import * as Primitive from '@radix-ui/react-toggle'
import { clsx, type ClassValue } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { CONTROL_RADIUS, css, DISABLED, FOCUS_RING, HOVER, ICONS, onTouch, TRANSITION } from './shared/css.ts'

css(`
.kit-toggle {
  display: inline-flex; align-items: center; justify-content: center; gap: 6px; min-width: 36px; height: 36px; padding: 0 10px; border-radius: ${CONTROL_RADIUS};
  color: var(--color-muted); font-size: 0.875rem; white-space: nowrap; ${TRANSITION}
  &${HOVER} { background-color: var(--color-hover) }
  &:where([aria-pressed='true'], [aria-checked='true']) { background-color: var(--color-accent-soft); color: var(--color-accent-ink) }
  ${ICONS} ${FOCUS_RING} ${DISABLED}
}
.kit-toggle-outline { border: 1px solid var(--dsw-alias-border-l3) }
.kit-toggle-sm { min-width: 28px; height: 28px; padding: 0 6px; border-radius: var(--dsw-radius-sm); font-size: 0.8125rem }
.kit-toggle-lg { min-width: 40px; height: 40px; padding: 0 12px }
${onTouch('.kit-toggle { min-width: 40px; min-height: 40px }')}
`)

export interface ToggleLook {
  variant?: 'default' | 'outline' | null
  size?: 'default' | 'sm' | 'lg' | null
}

export const toggleVariants = ({ variant, size, className }: ToggleLook & { className?: ClassValue } = {}): string =>
  clsx('kit-toggle', variant && `kit-toggle-${variant}`, size && `kit-toggle-${size}`, className)

export const Toggle = ({ variant, size, className, ...props }: ComponentProps<typeof Primitive.Root> & ToggleLook): ReactNode => (
  <Primitive.Root data-slot="toggle" className={toggleVariants({ variant, size, className })} {...props} />
)
