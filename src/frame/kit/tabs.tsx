// Panels of which one shows at a time.
import * as Primitive from '@radix-ui/react-tabs'
import {
  createContext,
  use,
  useLayoutEffect,
  useState,
  type ComponentProps,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
} from 'react'
import { css, DISABLED, ICONS, onTouch, TRANSITION } from './shared/css.ts'
import { part } from './shared/part.tsx'

// Tabs that do not fit go on to a second row, even in a list with a fixed height: a plain mouse cannot scroll sideways.
css(`
.kit-tabs-list {
  display: inline-flex; flex-wrap: wrap; min-height: min-content; align-items: center; max-width: 100%; padding: 3px; border-radius: var(--dsw-radius-md); background-color: var(--color-sunken);
  color: var(--color-muted); overflow-x: auto;
  &:where([aria-orientation='vertical']) { flex-flow: column; align-items: stretch }
}
.kit-tabs-trigger {
  display: inline-flex; flex: 1 0 auto; align-items: center; justify-content: center; gap: 6px; min-height: 30px; padding: 0 12px;
  border-radius: calc(var(--dsw-radius-md) - 3px); font-size: 0.8125rem; font-weight: 500; white-space: nowrap; ${TRANSITION}
  &:where(.grid > *) { padding-inline: 6px; line-height: 1.25; white-space: normal }
  &:where(:hover:enabled) { color: var(--color-label) }
  &:where([data-state='active']) { background-color: var(--color-layer); color: var(--color-label); box-shadow: var(--dsw-shadow-lv1) }
  &:where(:focus-visible) { outline-offset: -2px }
  @media (forced-colors: active) { &:where([data-state='active']) { text-decoration: underline } }
  ${ICONS} ${DISABLED} ${onTouch('min-width: 40px; min-height: 40px')}
}
.kit-tabs-content { margin-top: 12px }
`)

const Root = part(Primitive.Root, 'tabs')
const Trigger = part(Primitive.Trigger, 'tabs-trigger')
const Content = part(Primitive.Content, 'tabs-content')

/** The values that have a panel. Cards often use tabs as a switch with none, and a tab must not claim to control what is not there. */
const Panels = createContext<[readonly string[], Dispatch<SetStateAction<readonly string[]>>]>([[], () => {}])

export const Tabs = (props: ComponentProps<typeof Root>): ReactNode => (
  <Panels value={useState<readonly string[]>([])}>
    <Root {...props} />
  </Panels>
)

export const TabsList = part(Primitive.List, 'tabs-list')

export function TabsTrigger(props: ComponentProps<typeof Trigger>): ReactNode {
  const [panels] = use(Panels)
  return <Trigger {...(!panels.includes(props.value) && { 'aria-controls': undefined })} {...props} />
}

export function TabsContent(props: ComponentProps<typeof Content>): ReactNode {
  const [, setPanels] = use(Panels)
  const { value } = props
  useLayoutEffect(() => {
    setPanels(panels => [...panels, value])
    return () => setPanels(panels => panels.filter(other => other !== value))
  }, [value, setPanels])
  return <Content {...props} />
}
