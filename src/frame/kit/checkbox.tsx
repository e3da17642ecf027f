// A box to tick.
import * as Primitive from '@radix-ui/react-checkbox'
import type { ComponentProps, ReactNode } from 'react'
import { css, DISABLED, FOCUS_RING, onTouch, touchArea, TRANSITION } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import { part } from './shared/part.tsx'

css(`
.kit-checkbox {
  display: inline-grid; flex: none; place-content: center; width: 16px; height: 16px; border: 1px solid var(--color-faint); border-radius: var(--dsw-radius-xs);
  color: var(--color-primary-foreground); vertical-align: middle; ${TRANSITION}
  &:where(:not([data-state='unchecked'])) { border-color: transparent; background-color: var(--color-primary) }
  &:where([aria-invalid='true']) { border-color: var(--color-danger) }
  &:where([data-state='checked']) :where(.kit-checkbox-some), &:where([data-state='indeterminate']) :where(.kit-checkbox-all) { display: none }
  ${FOCUS_RING} ${DISABLED} ${onTouch('width: 20px; height: 20px')} ${touchArea('10px')}
}
`)

const Root = part(Primitive.Root, 'checkbox')

export function Checkbox({ className, ...props }: ComponentProps<typeof Root>): ReactNode {
  return (
    <Root className={`peer ${className ?? ''}`} {...props}>
      <Primitive.Indicator>
        <Icon name="check" className="kit-checkbox-all" />
        <Icon name="dash" className="kit-checkbox-some" />
      </Primitive.Indicator>
    </Root>
  )
}
