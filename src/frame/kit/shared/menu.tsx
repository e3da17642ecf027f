// The pieces that the dropdown menu, the context menu and the menu bar have in common.
import type * as Menu from '@radix-ui/react-dropdown-menu'
import type { ComponentProps, ReactNode } from 'react'
import { Icon } from './Icon.tsx'
import './menuStyles.ts'
import { part, type Part } from './part.tsx'

type Name = 'Content' | 'SubContent' | 'Item' | 'CheckboxItem' | 'RadioItem' | 'SubTrigger' | 'Label' | 'Separator'
type Primitives = Pick<typeof Menu, Name | 'Portal' | 'ItemIndicator'>
type Props<Piece extends Name> = ComponentProps<Primitives[Piece]> & { inset?: boolean; variant?: 'default' | 'destructive' }

export type MenuParts = { [Piece in Name]: (props: Props<Piece>) => ReactNode } & { Shortcut: Part<'span'> }

export function menuParts(primitives: Primitives, placement?: ComponentProps<Primitives['Content']>): MenuParts {
  const { Portal, ItemIndicator } = primitives
  const Content = part(primitives.Content, 'menu', { collisionPadding: 8, ...placement })
  const SubContent = part(primitives.SubContent, 'menu', { collisionPadding: 8 })
  const Item = part(primitives.Item, 'menu-item')
  const CheckboxItem = part(primitives.CheckboxItem, 'menu-item')
  const RadioItem = part(primitives.RadioItem, 'menu-item')
  const SubTrigger = part(primitives.SubTrigger, 'menu-item')
  const Label = part(primitives.Label, 'menu-label')
  const mark = (name: 'check' | 'dot'): ReactNode => (
    <ItemIndicator className="kit-menu-mark">
      <Icon name={name} />
    </ItemIndicator>
  )

  return {
    Content: props => (
      <Portal>
        <Content {...props} />
      </Portal>
    ),
    SubContent: props => (
      <Portal>
        <SubContent {...props} />
      </Portal>
    ),
    Item: ({ inset, variant, ...props }) => <Item data-inset={inset || undefined} data-variant={variant} {...props} />,
    CheckboxItem: ({ children, ...props }) => (
      <CheckboxItem data-inset {...props}>
        {mark('check')}
        {children}
      </CheckboxItem>
    ),
    RadioItem: ({ children, ...props }) => (
      <RadioItem data-inset {...props}>
        {mark('dot')}
        {children}
      </RadioItem>
    ),
    SubTrigger: ({ inset, children, ...props }) => (
      <SubTrigger data-inset={inset || undefined} {...props}>
        {children}
        <Icon name="right" className="kit-menu-end" />
      </SubTrigger>
    ),
    Label: ({ inset, ...props }) => <Label data-inset={inset || undefined} {...props} />,
    Separator: part(primitives.Separator, 'menu-separator'),
    Shortcut: part('span', 'menu-shortcut'),
  }
}
