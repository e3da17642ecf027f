// Panels with a handle between them, which the pointer or the arrow keys move.
import { createContext, use, useState, type ComponentProps, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import { css } from './shared/css.ts'
import { part, say } from './shared/part.tsx'

css(`
.kit-resizable-group { display: flex; width: 100%; height: 100%; overflow: hidden; &:where([data-direction='vertical']) { flex-direction: column } }
.kit-resizable-panel { min-width: 0; min-height: 0; overflow: hidden }
.kit-resizable-handle {
  position: relative; z-index: 1; display: grid; flex: 0 0 1px; place-content: center; min-width: 0; min-height: 0; background-color: var(--color-border);
  cursor: col-resize; touch-action: none;
  &::after { content: ''; position: absolute; inset: -4px }
  &:where([aria-orientation='horizontal']) { cursor: row-resize }
  &:where(:hover) { background-color: var(--color-accent) }
}
.kit-resizable-grip { width: 5px; height: 24px; border-radius: 3px; background-color: var(--color-faint); :where([aria-orientation='horizontal']) > & { rotate: 90deg } }
`)

type Direction = 'horizontal' | 'vertical'
/** A share of the group, in percent. */
type Size = number | string

const KEY_STEPS: Record<string, number> = { ArrowLeft: -5, ArrowUp: -5, ArrowRight: 5, ArrowDown: 5 }

const IsVertical = createContext(false)
const Group = part('div', 'resizable-group')
const Panel = part('div', 'resizable-panel')
const Handle = part('div', 'resizable-handle', { role: 'separator', tabIndex: 0 })

type GroupProps = ComponentProps<typeof Group> & { direction?: Direction; orientation?: Direction }

export const ResizablePanelGroup = ({ orientation, direction = orientation, ...props }: GroupProps): ReactNode => (
  <IsVertical value={direction === 'vertical'}>
    <Group data-direction={direction} {...props} />
  </IsVertical>
)

type PanelProps = ComponentProps<typeof Panel> & { defaultSize?: Size; minSize?: Size; maxSize?: Size }

export function ResizablePanel({ defaultSize = 50, minSize = 0, maxSize = 100, style, ...props }: PanelProps): ReactNode {
  const flex = { flexGrow: Number.parseFloat(String(defaultSize)), flexBasis: '0%' }
  return <Panel data-min={minSize} data-max={maxSize} style={{ ...flex, ...style }} {...props} />
}

const growthOf = (element: Element): number => Number(getComputedStyle(element).flexGrow)
const limit = (panel: HTMLElement, bound: 'min' | 'max'): number => Number.parseFloat(panel.dataset[bound] ?? '')

/** Moves a handle by some percent of its group, within the limits of both neighbours. Returns the new share of the first. */
function move(handle: HTMLElement, percent: number): number | undefined {
  const { previousElementSibling: before, nextElementSibling: after, parentElement: group } = handle
  if (!(before instanceof HTMLElement && after instanceof HTMLElement && group)) return undefined
  const onePercent = Array.from(group.children, growthOf).reduce((sum, growth) => sum + growth) / 100
  const both = (growthOf(before) + growthOf(after)) / onePercent
  const least = Math.max(limit(before, 'min'), both - limit(after, 'max'))
  const most = Math.min(limit(before, 'max'), both - limit(after, 'min'))
  const share = Math.min(Math.max(growthOf(before) / onePercent + percent, least), most)
  before.style.flexGrow = String(share * onePercent)
  after.style.flexGrow = String((both - share) * onePercent)
  return Math.round(share)
}

export function ResizableHandle({ withHandle, ...props }: ComponentProps<typeof Handle> & { withHandle?: boolean }): ReactNode {
  const isVertical = use(IsVertical)
  const [share, setShare] = useState<number>()

  function drag({ currentTarget: handle, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
    if (!handle.hasPointerCapture(pointerId) || handle.parentElement === null) return
    const { x, y } = handle.getBoundingClientRect()
    const { clientWidth, clientHeight } = handle.parentElement
    setShare(move(handle, 100 * (isVertical ? (clientY - y) / clientHeight : (clientX - x) / clientWidth)))
  }

  function step(event: KeyboardEvent<HTMLElement>): void {
    const percent = KEY_STEPS[event.key]
    if (percent === undefined) return
    event.preventDefault()
    setShare(move(event.currentTarget, percent))
  }

  return (
    <Handle
      aria-label={say('Resize', '调整大小')}
      aria-orientation={isVertical ? 'horizontal' : 'vertical'}
      aria-valuenow={share ?? 50}
      onFocus={event => setShare(move(event.currentTarget, 0))}
      onPointerDown={event => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={step}
      {...props}
    >
      {withHandle && <div className="kit-resizable-grip" />}
    </Handle>
  )
}
