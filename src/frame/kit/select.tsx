// One choice from a list that drops down.
import * as Primitive from '@radix-ui/react-select'
import type { ComponentProps, ReactNode } from 'react'
import { css, FIELD, ICONS, TOUCH_HEIGHT } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import './shared/menuStyles.ts'
import { part } from './shared/part.tsx'

css(`
.kit-select-trigger {
  display: flex; align-items: center; justify-content: space-between; gap: 8px; height: 36px; text-align: start; white-space: nowrap; ${FIELD}
  &:where([data-size='sm']) { height: 28px; border-radius: var(--dsw-radius-sm); font-size: 0.8125rem }
  &:where([data-placeholder]) { color: var(--color-muted) }
  & > :where(span) { overflow: hidden; text-overflow: ellipsis; & > :where(svg) { display: inline; margin-inline-end: 6px } }
  ${ICONS} ${TOUCH_HEIGHT}
}
.kit-select-list { min-width: calc(var(--radix-select-trigger-width) - 10px); max-height: 320px }
.kit-select-scroll { display: flex; justify-content: center; color: var(--color-muted) }
`)

const Trigger = part(Primitive.Trigger, 'select-trigger')
const Content = part(Primitive.Content, 'menu', { sideOffset: 4, collisionPadding: 8 })
const Item = part(Primitive.Item, 'menu-item')

export { Select, SelectGroup, SelectValue } from '@radix-ui/react-select'
export const SelectLabel = part(Primitive.Label, 'menu-label')
export const SelectSeparator = part(Primitive.Separator, 'menu-separator')
export const SelectScrollUpButton = part(Primitive.ScrollUpButton, 'select-scroll', { children: <Icon name="up" /> })
export const SelectScrollDownButton = part(Primitive.ScrollDownButton, 'select-scroll', { children: <Icon name="down" /> })

export const SelectTrigger = ({
  size,
  children,
  ...props
}: ComponentProps<typeof Trigger> & { size?: 'sm' | 'default' }): ReactNode => (
  <Trigger data-size={size} {...props}>
    {children}
    <Icon name="down" />
  </Trigger>
)

/** Always under its trigger: laid over it, the list is sized once, before a short frame has grown. */
export function SelectContent({ children, ...props }: ComponentProps<typeof Content>): ReactNode {
  return (
    <Primitive.Portal>
      <Content {...props} position="popper">
        <SelectScrollUpButton />
        <Primitive.Viewport className="kit-select-list">{children}</Primitive.Viewport>
        <SelectScrollDownButton />
      </Content>
    </Primitive.Portal>
  )
}

export function SelectItem({ children, ...props }: ComponentProps<typeof Item>): ReactNode {
  return (
    <Item {...props}>
      <Primitive.ItemText>{children}</Primitive.ItemText>
      <Primitive.ItemIndicator className="kit-menu-end">
        <Icon name="check" />
      </Primitive.ItemIndicator>
    </Item>
  )
}
