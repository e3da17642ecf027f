// On or off.
import * as Primitive from '@radix-ui/react-switch'
import type { ComponentProps, ReactNode } from 'react'
import { css, DISABLED, FOCUS_RING, touchArea, TRANSITION } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-switch {
  display: inline-flex; flex: none; align-items: center; width: 36px; height: 20px; border: 2px solid transparent; border-radius: 999px;
  background-color: var(--dsw-alias-border-l4); vertical-align: middle; ${TRANSITION}
  &:where([data-state='checked']) { background-color: var(--color-primary) }
  ${FOCUS_RING} ${DISABLED} ${touchArea('10px 2px')}
}
.kit-switch-thumb {
  position: relative; inset-inline-start: 0; height: 100%; aspect-ratio: 1; border: 1px solid transparent; border-radius: 50%;
  background-color: var(--dsw-alias-switch-thumb);
  &:where([data-state='checked']) { inset-inline-start: 100%; translate: -100%; background-color: var(--color-primary-foreground) }
  @media (prefers-reduced-motion: no-preference) { transition: inset 0.12s, translate 0.12s }
}
`)

const Root = part(Primitive.Root, 'switch')
const Thumb = part(Primitive.Thumb, 'switch-thumb')

export const Switch = ({ className, ...props }: ComponentProps<typeof Root>): ReactNode => (
  <Root className={`peer ${className ?? ''}`} {...props}>
    <Thumb />
  </Root>
)
