// A row of menus.
import * as Primitive from '@radix-ui/react-menubar'
import { CONTROL_RADIUS, css, FOCUS_RING, onTouch } from './shared/css.ts'
import { menuParts } from './shared/menu.tsx'
import { part } from './shared/part.tsx'

css(`
.kit-menubar { display: flex; flex-wrap: wrap; align-items: center; gap: 2px; padding: 3px; border-width: 1px; border-radius: ${CONTROL_RADIUS} }
.kit-menubar-trigger {
  padding: 3px 10px; border-radius: var(--dsw-radius-sm); ${FOCUS_RING} ${onTouch('min-width: 40px; min-height: 40px')}
  &:where(:hover, [data-state='open']) { background-color: var(--color-hover) }
}
`)

export const Menubar = part(Primitive.Root, 'menubar')
export const MenubarMenu = Primitive.Menu
export const MenubarTrigger = part(Primitive.Trigger, 'menubar-trigger')
export const MenubarGroup = Primitive.Group
export const MenubarPortal = Primitive.Portal
export const MenubarSub = Primitive.Sub
export const MenubarRadioGroup = Primitive.RadioGroup

export const {
  Content: MenubarContent,
  SubContent: MenubarSubContent,
  Item: MenubarItem,
  CheckboxItem: MenubarCheckboxItem,
  RadioItem: MenubarRadioItem,
  SubTrigger: MenubarSubTrigger,
  Label: MenubarLabel,
  Separator: MenubarSeparator,
  Shortcut: MenubarShortcut,
} = menuParts(Primitive, { sideOffset: 8, align: 'start' })
