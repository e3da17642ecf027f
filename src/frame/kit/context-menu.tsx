// A menu at the pointer, on a right click.
import * as Primitive from '@radix-ui/react-context-menu'
import { menuParts } from './shared/menu.tsx'

export const ContextMenu = Primitive.Root
export const ContextMenuGroup = Primitive.Group
export const ContextMenuPortal = Primitive.Portal
export const ContextMenuSub = Primitive.Sub
export const ContextMenuRadioGroup = Primitive.RadioGroup
export const ContextMenuTrigger = Primitive.Trigger

export const {
  Content: ContextMenuContent,
  SubContent: ContextMenuSubContent,
  Item: ContextMenuItem,
  CheckboxItem: ContextMenuCheckboxItem,
  RadioItem: ContextMenuRadioItem,
  SubTrigger: ContextMenuSubTrigger,
  Label: ContextMenuLabel,
  Separator: ContextMenuSeparator,
  Shortcut: ContextMenuShortcut,
} = menuParts(Primitive)
