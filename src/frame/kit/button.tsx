// A button, or anything that should look like one.
import { clsx, type ClassValue } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { CONTROL_RADIUS, css, DISABLED, FOCUS_RING, HOVER, ICONS, onTouch, TOUCH_HEIGHT, TRANSITION } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-button {
  display: inline-flex; align-items: center; justify-content: center; gap: 6px; height: 36px; padding: 0 14px; border-radius: ${CONTROL_RADIUS};
  background-color: var(--color-primary); color: var(--color-primary-foreground); font-size: 0.875rem; line-height: 1.375rem; white-space: nowrap;
  cursor: pointer; ${TRANSITION}
  &${HOVER} { background-color: color-mix(in srgb, var(--color-primary) 82%, var(--color-page)) }
  ${ICONS} ${FOCUS_RING} ${DISABLED} ${TOUCH_HEIGHT}
}
.kit-button-outline, .kit-button-ghost { background-color: transparent; color: inherit; &${HOVER} { background-color: var(--color-hover) } }
.kit-button-outline { border: 1px solid var(--dsw-alias-border-l3) }
.kit-button-secondary { background-color: var(--color-secondary); color: var(--color-label); &${HOVER} { background-color: var(--dsw-alias-interactive-bg-active) } }
.kit-button-destructive {
  background-color: var(--color-destructive);
  &${HOVER} { background-color: color-mix(in srgb, var(--color-destructive) 85%, var(--color-label)) }
}
.kit-button-link { background-color: transparent; color: var(--color-accent-ink); &${HOVER} { background-color: transparent; text-decoration: underline } }
.kit-button-xs, .kit-button-icon-xs { height: 24px; padding: 0 8px; border-radius: 6px; font-size: 0.75rem }
.kit-button-sm, .kit-button-icon-sm { height: 28px; padding: 0 10px; border-radius: var(--dsw-radius-sm); font-size: 0.8125rem }
.kit-button-lg, .kit-button-icon-lg { height: 40px; padding: 0 20px }
${onTouch('.kit-button:where(:not(.grid > *, .kit-button-lg)) { padding-inline: 17px }')}
.kit-button:where([class*='kit-button-icon']) { flex: none; padding: 0; aspect-ratio: 1; ${onTouch('min-width: 40px')} }
`)

export interface ButtonLook {
  /** `default`, `secondary`, `outline`, `ghost`, `destructive` or `link`. */
  variant?: string | null
  /** `default`, `xs`, `sm`, `lg`, `icon`, or `icon-` and one of the three. */
  size?: string | null
}

const lookClasses = ({ variant, size }: ButtonLook): string =>
  clsx(variant && `kit-button-${variant}`, size && `kit-button-${size}`)

export const buttonVariants = ({ variant, size, className }: ButtonLook & { className?: ClassValue } = {}): string =>
  clsx('kit-button', lookClasses({ variant, size }), className)

const Root = part('button', 'button')

export type ButtonProps = ComponentProps<typeof Root> & ButtonLook

export const Button = ({ variant, size, className, ...props }: ButtonProps): ReactNode => (
  <Root className={clsx(lookClasses({ variant, size }), className)} {...props} />
)
