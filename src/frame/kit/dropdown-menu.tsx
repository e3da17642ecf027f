// A menu under a button.
import * as Primitive from '@radix-ui/react-dropdown-menu'
import type { ReactNode } from 'react'
import { menuParts } from './shared/menu.tsx'

/** Not modal, so that the chat still scrolls while it is open. */
export const DropdownMenu = (props: Primitive.DropdownMenuProps): ReactNode => <Primitive.Root modal={false} {...props} />
export const DropdownMenuGroup = Primitive.Group
export const DropdownMenuPortal = Primitive.Portal
export const DropdownMenuSub = Primitive.Sub
export const DropdownMenuRadioGroup = Primitive.RadioGroup
export const DropdownMenuTrigger = Primitive.Trigger

export const {
  Content: DropdownMenuContent,
  SubContent: DropdownMenuSubContent,
  Item: DropdownMenuItem,
  CheckboxItem: DropdownMenuCheckboxItem,
  RadioItem: DropdownMenuRadioItem,
  SubTrigger: DropdownMenuSubTrigger,
  Label: DropdownMenuLabel,
  Separator: DropdownMenuSeparator,
  Shortcut: DropdownMenuShortcut,
} = menuParts(Primitive, { sideOffset: 4 })
