// One choice among a few.
import * as Primitive from '@radix-ui/react-radio-group'
import type { ComponentProps, ReactNode } from 'react'
import { css, DISABLED, FOCUS_RING, onTouch, touchArea } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-radio-group { display: grid; gap: 8px }
.kit-radio-group-item {
  display: inline-grid; flex: none; place-content: center; width: 16px; height: 16px; border: 1px solid var(--color-faint); border-radius: 50%;
  color: var(--color-primary); vertical-align: middle;
  &:where([data-state='checked']) { border-color: currentColor }
  ${FOCUS_RING} ${DISABLED} ${onTouch('width: 20px; height: 20px')} ${touchArea('10px')}
}
.kit-radio-group-dot { border: 4px solid; border-radius: 50% }
`)

const Item = part(Primitive.Item, 'radio-group-item')

export const RadioGroup = part(Primitive.Root, 'radio-group')

export const RadioGroupItem = ({ className, ...props }: ComponentProps<typeof Item>): ReactNode => (
  <Item className={`peer ${className ?? ''}`} {...props}>
    <Primitive.Indicator className="kit-radio-group-dot" />
  </Item>
)
