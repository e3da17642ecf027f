// Panels of which one shows at a time.
import * as Primitive from '@radix-ui/react-tabs'
import { css, DISABLED, ICONS, TRANSITION } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-tabs-list {
  display: inline-flex; align-items: center; max-width: 100%; padding: 3px; border-radius: var(--dsw-radius-md); background-color: var(--color-sunken);
  color: var(--color-muted); overflow-x: auto; scrollbar-width: none;
  &:where([aria-orientation='vertical']) { flex-direction: column; align-items: stretch }
}
.kit-tabs-trigger {
  display: inline-flex; flex: 1 0 auto; align-items: center; justify-content: center; gap: 6px; min-height: 30px; padding: 0 12px;
  border-radius: calc(var(--dsw-radius-md) - 3px); font-size: 0.8125rem; font-weight: 500; white-space: nowrap; ${TRANSITION}
  &:where(.grid > *) { padding-inline: 6px; line-height: 1.25; white-space: normal }
  &:where(:hover:enabled) { color: var(--color-label) }
  &:where([data-state='active']) { background-color: var(--color-layer); color: var(--color-label); box-shadow: var(--dsw-shadow-lv1) }
  &:where(:focus-visible) { outline-offset: -2px }
  @media (forced-colors: active) { &:where([data-state='active']) { text-decoration: underline } }
  ${ICONS} ${DISABLED}
}
.kit-tabs-content { margin-top: 12px }
`)

export const Tabs = part(Primitive.Root, 'tabs')
export const TabsList = part(Primitive.List, 'tabs-list')
export const TabsTrigger = part(Primitive.Trigger, 'tabs-trigger')
export const TabsContent = part(Primitive.Content, 'tabs-content')
