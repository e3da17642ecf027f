// A list that narrows as the reader types, with the arrow keys to choose from it.
import {
  createContext,
  use,
  useId,
  isValidElement,
  useLayoutEffect,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import { Dialog, DialogContent, DialogTitle } from './dialog.tsx'
import { css } from './shared/css.ts'
import { Icon } from './shared/Icon.tsx'
import './shared/menuStyles.ts'
import { part, say } from './shared/part.tsx'

const SHOWN = `[role='option']:not([hidden])`

css(`
.kit-command { display: flex; flex-direction: column; width: 100%; border-radius: var(--dsw-radius-md); background-color: var(--color-popover); overflow: hidden }
.kit-command-search { display: flex; align-items: center; gap: 8px; padding: 0 12px; border-bottom-width: 1px; color: var(--color-muted); &:where(:focus-within) { border-color: var(--color-ring) } }
.kit-command-input { flex: 1; min-width: 0; height: 40px; outline: none; color: var(--color-label) }
.kit-command-list { max-height: 300px; padding: 4px; overflow: hidden auto }
.kit-command-empty { padding: 20px 8px; color: var(--color-muted); text-align: center }
.kit-command:has(${SHOWN}) .kit-command-empty, .kit-command-group:not(:has(${SHOWN})), .kit-command[data-searching] .kit-menu-separator { display: none }
.kit-command-dialog.kit-dialog-content { padding: 0 }
`)

type Filter = (value: string, search: string, keywords?: string[]) => number

interface State {
  readonly listId: string
  readonly search: string
  readonly setSearch: (search: string) => void
  /** The id of the item that Enter chooses. */
  readonly active?: string
  readonly setActive: (id: string) => void
  readonly filter: Filter
}

const containsEveryWord: Filter = (value, search, keywords = []) => {
  const text = [value, ...keywords].join(' ').toLowerCase()
  return Number(
    search
      .toLowerCase()
      .split(/\s+/)
      .every(word => text.includes(word)),
  )
}

const CommandState = createContext<State | undefined>(undefined)
const Root = part('div', 'command')
const Field = part('input', 'command-input', { role: 'combobox', 'aria-expanded': true, autoComplete: 'off' })
const List = part('div', 'command-list', { role: 'listbox', tabIndex: 0 })
const Group = part('div', 'command-group', { role: 'group' })
const Item = part('div', 'menu-item', { role: 'option' })

function useCommand(): State {
  const state = use(CommandState)
  if (state === undefined) throw new Error('The parts of a Command must be inside <Command> or <CommandDialog>.')
  return state
}

const choices = (root: Element): HTMLElement[] => Array.from(root.querySelectorAll(`${SHOWN}:not([data-disabled])`))

type CommandProps = ComponentProps<typeof Root> & { shouldFilter?: boolean; filter?: Filter }

export function Command({ shouldFilter = true, filter = containsEveryWord, onKeyDown, ...props }: CommandProps): ReactNode {
  const listId = useId()
  const [search, setSearch] = useState('')
  const [active, setActive] = useState<string>()

  /** The first choice is active whenever the one that was has gone. A new function each render, so React calls it each render. */
  function keepActive(root: HTMLElement | null): void {
    const shown = root ? choices(root) : undefined
    if (shown && !shown.some(item => item.id === active)) setActive(shown[0]?.id)
  }

  function steer(event: KeyboardEvent<HTMLDivElement>): void {
    onKeyDown?.(event)
    if (event.defaultPrevented || event.nativeEvent.isComposing || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return
    event.preventDefault()
    const shown = choices(event.currentTarget)
    const index = shown.findIndex(item => item.id === active)
    if (event.key === 'Enter') return shown[index]?.click()
    const next = shown.at((index + (event.key === 'ArrowDown' ? 1 : -1)) % shown.length)
    setActive(next?.id)
    next?.scrollIntoView({ block: 'nearest' })
  }

  return (
    <CommandState value={{ listId, search, setSearch, active, setActive, filter: shouldFilter && search ? filter : () => 1 }}>
      <Root data-searching={search ? '' : undefined} onKeyDown={steer} {...props} ref={root => keepActive(root)} />
    </CommandState>
  )
}

export function CommandDialog({ title, children, ...props }: ComponentProps<typeof Dialog> & { title?: string }): ReactNode {
  return (
    <Dialog {...props}>
      <DialogContent className="kit-command-dialog" showCloseButton={false} aria-describedby={undefined}>
        <DialogTitle hidden>{title ?? say('Commands', '命令')}</DialogTitle>
        <Command>{children}</Command>
      </DialogContent>
    </Dialog>
  )
}

type InputProps = ComponentProps<typeof Field> & { value?: string; onValueChange?: (search: string) => void }

export function CommandInput({ value, onValueChange, ...props }: InputProps): ReactNode {
  const { listId, search, setSearch, active } = useCommand()
  useLayoutEffect(() => {
    if (value !== undefined) setSearch(value)
  }, [value, setSearch])
  return (
    <div className="kit-command-search">
      <Icon name="search" />
      <Field
        aria-label={props.placeholder ?? say('Search', '搜索')}
        aria-controls={listId}
        aria-activedescendant={active}
        value={value ?? search}
        onChange={({ target }) => {
          if (value === undefined) setSearch(target.value)
          onValueChange?.(target.value)
        }}
        {...props}
      />
    </div>
  )
}

export const CommandList = (props: ComponentProps<typeof List>): ReactNode => (
  <List id={useCommand().listId} aria-label={say('Choices', '选项')} {...props} />
)

export function CommandGroup({ heading, children, ...props }: ComponentProps<typeof Group> & { heading?: ReactNode }): ReactNode {
  const id = useId()
  return (
    <Group aria-labelledby={heading ? id : undefined} {...props}>
      {heading && (
        <div id={id} aria-hidden className="kit-menu-label">
          {heading}
        </div>
      )}
      {children}
    </Group>
  )
}

function textOf(node: unknown): string {
  if (Array.isArray(node)) return node.map(textOf).join('')
  if (typeof node === 'string' || typeof node === 'number') return String(node)
  return isValidElement<{ children?: unknown }>(node) ? textOf(node.props.children) : ''
}

type ItemProps = Omit<ComponentProps<typeof Item>, 'onSelect'> & {
  value?: string
  keywords?: string[]
  disabled?: boolean
  onSelect?: (value: string) => void
}

export function CommandItem({ value, keywords = [], disabled, onSelect, ...props }: ItemProps): ReactNode {
  const id = useId()
  const { search, filter, active, setActive } = useCommand()
  const text = textOf(props.children).trim()
  return (
    <Item
      hidden={filter(value ?? text, search, [...keywords, text]) <= 0}
      aria-selected={active === id}
      aria-disabled={disabled}
      data-disabled={disabled || undefined}
      data-highlighted={active === id || undefined}
      onPointerMove={() => !disabled && setActive(id)}
      onClick={() => !disabled && onSelect?.(value ?? text)}
      {...props}
      id={id}
    />
  )
}

export const CommandEmpty = part('div', 'command-empty')
export const CommandSeparator = part('div', 'menu-separator', { 'aria-hidden': true })
export const CommandShortcut = part('span', 'menu-shortcut')
