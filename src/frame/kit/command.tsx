// cmdk in the kit's look: a list that narrows as the reader types, with the arrow keys to choose from it.
import { Command as Primitive, defaultFilter } from 'cmdk'
import { Children, createContext, isValidElement, use, useId, type ComponentProps, type MouseEvent, type ReactNode } from 'react'
import { Dialog, DialogContent, DialogDescription, DialogTitle } from './dialog.tsx'
import { css, ICONS, onTouch } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import './shared/menuStyles.ts'
import { part, say } from './shared/part.tsx'
import { textOf } from './shared/text.ts'

css(`
.kit-command { display: flex; flex-direction: column; width: 100%; border-radius: var(--dsw-radius-md); outline: none; background-color: var(--color-popover); overflow: hidden }
.kit-command-search { display: flex; align-items: center; gap: 8px; padding: 0 12px; border-bottom-width: 1px; color: var(--color-muted); &:where(:focus-within) { border-color: var(--color-ring) } }
.kit-command-input { flex: 1; min-width: 0; height: 40px; outline: none; color: var(--color-label) }
.kit-command-list { max-height: 300px; padding: 4px; outline: none; overflow: hidden auto }
.kit-command-empty { padding: 20px 8px; color: var(--color-muted); text-align: center }
.kit-command-group :where([cmdk-group-heading]) { padding: 6px 8px; color: var(--color-muted); font-size: 0.75rem; line-height: 1.125rem }
.kit-command-item {
  display: flex; align-items: center; gap: 8px; min-height: 32px; padding: 6px 8px; border-radius: var(--dsw-radius-sm);
  font-size: 0.8125rem; line-height: 1.25rem; cursor: pointer; user-select: none; ${onTouch('min-height: 40px')}
  &:where([data-selected='true']) { background-color: var(--color-hover); @media (forced-colors: active) { outline: 1px solid } }
  &:where([data-disabled='true']) { opacity: 0.4; cursor: not-allowed }
  ${ICONS}
}
.kit-command-dialog.kit-dialog-content { padding: 0 }
`)

const Root = part(Primitive, 'command')
const Field = part(Primitive.Input, 'command-input')
const List = part(Primitive.List, 'command-list')
const Item = part(Primitive.Item, 'command-item')

export const CommandGroup = part(Primitive.Group, 'command-group')
export const CommandEmpty = part(Primitive.Empty, 'command-empty')
export const CommandLoading = part(Primitive.Loading, 'command-empty')
export const CommandSeparator = part(Primitive.Separator, 'menu-separator', { 'aria-hidden': true })
export const CommandShortcut = part('span', 'menu-shortcut')

/** cmdk's fuzzy match, which needs the words in order. An item that has them all in another order is ranked last. */
function matchInAnyOrder(value: string, search: string, keywords: string[] = []): number {
  const text = [value, ...keywords].join(' ').toLowerCase()
  const words = search.toLowerCase().split(/\s+/)
  return defaultFilter(value, search, keywords) || (words.every(word => text.includes(word)) ? Number.MIN_VALUE : 0)
}

function holds(node: unknown, types: readonly unknown[]): boolean {
  if (Array.isArray(node)) return node.some(child => holds(child, types))
  return isValidElement<{ children?: unknown }>(node) && (types.includes(node.type) || holds(node.props.children, types))
}

/** Before cmdk 1 the `CommandList` was optional. Now the keys only reach items inside one, so it is added where it is missing. */
function withList(children: ReactNode): ReactNode {
  const all = Children.toArray(children)
  const start = all.findIndex(child => holds(child, [CommandGroup, CommandItem]))
  if (start === -1 || holds(children, [CommandList]) || holds(all[start], [CommandInput])) return all
  return [...all.slice(0, start), <CommandList key="list">{all.slice(start)}</CommandList>]
}

/**
 * cmdk tells items apart by value, so two with the same text would be highlighted together and trap the arrow keys. Unless the
 * card reads those values, each item gets a unique one, and is searched by its keywords alone.
 */
const HasOwnValues = createContext(false)

export function Command({ children, filter = matchInAnyOrder, ...props }: ComponentProps<typeof Root>): ReactNode {
  const hasOwnValues = (props.value ?? props.defaultValue ?? props.onValueChange) === undefined
  const byKeywords: typeof filter = (_, search, [value = '', ...keywords] = []) => filter(value, search, keywords)
  return (
    <HasOwnValues value={hasOwnValues}>
      <Root loop filter={hasOwnValues ? byKeywords : filter} {...props}>
        {withList(children)}
      </Root>
    </HasOwnValues>
  )
}

type DialogProps = ComponentProps<typeof Dialog> & {
  title?: string
  description?: string
  className?: string
  showCloseButton?: boolean
}

export const CommandDialog = ({
  title,
  description,
  className,
  showCloseButton = false,
  children,
  ...props
}: DialogProps): ReactNode => (
  <Dialog {...props}>
    <DialogContent className={`kit-command-dialog ${className ?? ''}`} showCloseButton={showCloseButton}>
      <DialogTitle hidden>{title ?? say('Commands', '命令')}</DialogTitle>
      <DialogDescription hidden>{description}</DialogDescription>
      <Command>{children}</Command>
    </DialogContent>
  </Dialog>
)

type InputProps = ComponentProps<typeof Field> & Pick<ComponentProps<'input'>, 'onChange'>

/** cmdk keeps the input's `onChange` for itself, so the card's hears the event as it bubbles. */
export const CommandInput = ({ onChange, ...props }: InputProps): ReactNode => (
  <div className="kit-command-search" onChange={onChange as ComponentProps<'div'>['onChange']}>
    <Icon name="search" />
    <Field aria-label={props.placeholder ?? say('Search', '搜索')} {...props} />
  </div>
)

export const CommandList = (props: ComponentProps<typeof List>): ReactNode => <List label={say('Choices', '选项')} {...props} />

type ItemProps = Omit<ComponentProps<typeof Item>, 'value' | 'onSelect'> & {
  value?: string | number
  onSelect?: (value: string | number) => void
}

/** An item is found by its text as well as by its value, which is often an id. `onClick` works like `onSelect`. */
export function CommandItem({ value, keywords = [], onSelect, onClick, ...props }: ItemProps): ReactNode {
  const id = useId()
  const hasOwnValues = use(HasOwnValues)
  const text = textOf(props.children).trim()
  const given = String(value ?? text)
  const words = [...keywords, text].map(String)

  function select(): void {
    onSelect?.(value ?? text)
    onClick?.(window.event as unknown as MouseEvent<HTMLDivElement>)
  }

  return (
    <Item
      value={hasOwnValues ? `${given} ${id}` : given || undefined}
      keywords={hasOwnValues ? [given, ...words] : words}
      onSelect={select}
      {...props}
    />
  )
}
