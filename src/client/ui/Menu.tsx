// A button that opens a menu, and the actions that go in a menu or a toolbar.
import { createContext, type KeyboardEvent, type ReactNode, useContext, useEffect, useId, useRef, useState } from 'react'
import { Icon, IconButton, ICONS } from './controls.tsx'

/** Pixels between the menu and its button, and between the menu and the window's edge. */
const GAP = 6

/** Closes the menu that a component is drawn in. Outside a menu there is none. */
const CloseMenu = createContext<(() => void) | undefined>(undefined)

export interface ActionProps {
  readonly label: string
  /** The icon, as a line on a 16 by 16 grid. */
  readonly path: string
  readonly onClick: () => void
  /** For an action that shows and hides something: whether that shows now. */
  readonly pressed?: boolean
  readonly disabled?: boolean
}

/** Inside a `Menu` it is an item with words. Anywhere else it is an icon button of the same name. */
export function Action({ label, path, onClick, pressed, disabled }: ActionProps): ReactNode {
  const closeMenu = useContext(CloseMenu)
  if (!closeMenu) return <IconButton label={label} path={path} aria-pressed={pressed} disabled={disabled} onClick={onClick} />

  // The menu closes first, so that the action can take the focus from the menu's button.
  function choose(): void {
    closeMenu?.()
    onClick()
  }
  return (
    <button
      type="button"
      role="menuitem"
      tabIndex={-1}
      aria-expanded={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : choose}
    >
      <Icon path={path} />
      <span>{label}</span>
      {pressed && <Icon path={ICONS.done} />}
    </button>
  )
}

const itemsOf = (menu: HTMLElement): HTMLElement[] => [...menu.querySelectorAll<HTMLElement>('[role=menuitem]')]

/** Above the button, where it leaves the composer clear. Below it, if there is more room there and too little above. */
function position(menu: HTMLElement, button: HTMLElement): void {
  const { top, bottom, right } = button.getBoundingClientRect()
  const { offsetWidth: width, offsetHeight: height } = menu
  const above = top >= height + 2 * GAP || top > innerHeight - bottom
  const inWindow = (start: number, last: number): string => `${Math.max(GAP, Math.min(start, last - GAP))}px`
  menu.style.top = inWindow(above ? top - GAP - height : bottom + GAP, innerHeight - height)
  menu.style.left = inWindow(right - width, innerWidth - width)
}

/** The item that a key moves the focus to. A letter moves to the next item that starts with it. */
function itemFor(key: string, items: readonly HTMLElement[]): HTMLElement | undefined {
  const at = items.indexOf(document.activeElement as HTMLElement)
  const following = [...items.slice(at + 1), ...items.slice(0, at + 1)]
  if (key === 'ArrowDown') return following[0]
  if (key === 'ArrowUp') return items.at(Math.max(at, 0) - 1)
  if (key === 'Home') return items[0]
  if (key === 'End') return items.at(-1)
  return /^\S$/.test(key) ? following.find(item => item.innerText.toLowerCase().startsWith(key.toLowerCase())) : undefined
}

/** The menu is a popover, so nothing of the host's covers or clips it. Its items stay mounted while it is closed. */
export function Menu({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  const id = useId()
  const holder = useRef<HTMLSpanElement>(null)
  const menu = useRef<HTMLDivElement>(null)
  const [open, setOpen] = useState(false)
  const button = (): HTMLElement => holder.current!.querySelector('button')!

  function show(focusOn: 0 | -1): void {
    menu.current!.showPopover()
    position(menu.current!, button())
    itemsOf(menu.current!).at(focusOn)?.focus({ preventScroll: true })
    setOpen(true)
  }

  const [close] = useState(() => (): void => {
    if (menu.current!.contains(document.activeElement)) button().focus({ preventScroll: true })
    menu.current!.togglePopover(false)
    setOpen(false)
  })

  useEffect(() => {
    if (!open) return
    const stop = new AbortController()
    const options = { signal: stop.signal, capture: true }
    const follow = (): void => position(menu.current!, button())
    addEventListener('scroll', follow, options)
    addEventListener('resize', follow, options)
    addEventListener('pointerdown', event => holder.current!.contains(event.target as Node) || close(), options)
    // A click inside a card's frame reaches this page only as a loss of focus.
    addEventListener('blur', close, { signal: stop.signal })
    return () => stop.abort()
  }, [open, close])

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event
    if (event.ctrlKey || event.metaKey || event.altKey) return
    if (open && key === 'Tab') return close()
    const next = open ? itemFor(key, itemsOf(menu.current!)) : undefined
    if (next) next.focus()
    else if (open && key === 'Escape') close()
    else if (!open && (key === 'ArrowDown' || key === 'ArrowUp')) show(key === 'ArrowDown' ? 0 : -1)
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  return (
    <span ref={holder} className="lui-menu" onKeyDown={onKeyDown}>
      <IconButton
        label={label}
        path={ICONS.more}
        aria-haspopup="menu"
        aria-expanded={open}
        aria-controls={id}
        onClick={() => (open ? close() : show(0))}
      />
      <div ref={menu} id={id} role="menu" aria-label={label} popover="manual">
        <CloseMenu.Provider value={close}>{children}</CloseMenu.Provider>
      </div>
    </span>
  )
}
