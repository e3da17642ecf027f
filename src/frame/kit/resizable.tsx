// react-resizable-panels in the kit's look. It also takes the props of versions 2 and 3, which models often write.
import { clsx } from 'clsx'
import { createContext, use, useImperativeHandle, useRef, type ReactNode, type Ref } from 'react'
import {
  Group,
  Panel,
  Separator,
  useGroupRef,
  usePanelRef,
  type GroupProps,
  type Layout,
  type PanelProps,
  type PanelSize,
  type SeparatorProps,
} from 'react-resizable-panels'
import { css, FOCUS_RING } from './shared/css.ts'
import { say } from './shared/part.tsx'

// A basis of 0% lets a vertical group with no height be as high as its content, where the library's 0px would collapse it.
css(`
.kit-resizable-group { width: 100%; height: 100%; overflow: hidden; & > :where([data-panel]) { flex-basis: 0% !important } }
.kit-resizable-panel { min-width: 0; min-height: 0; overflow: hidden }
.kit-resizable-handle {
  position: relative; z-index: 1; display: grid; place-content: center; width: 1px; background-color: var(--color-border);
  &:where([aria-orientation='horizontal']) { width: auto; height: 1px }
  &:where([data-separator='hover'], [data-separator='active']) { background-color: var(--color-accent) }
  ${FOCUS_RING}
}
.kit-resizable-grip { width: 5px; height: 24px; border-radius: 3px; background-color: var(--color-faint); :where([aria-orientation='horizontal']) > & { rotate: 90deg } }
`)

/** Unsets inline styles of the library, which would beat a card's `h-64` or `overflow-auto`. The classes above set them again. */
const LEFT_TO_CLASSES = { width: undefined, height: undefined, overflow: undefined }
const TARGET_SIZE = { coarse: 40, fine: 10 }

/** Whether the group is written for version 4, which renamed `direction` and gives `onResize` an object in place of a number. */
const IsVersion4 = createContext(false)

/** Up to version 3 a number was a percentage; since then it is pixels. One over 100 can only be pixels. */
const asSize = <Size,>(size: Size): Size | string => (typeof size === 'number' && size <= 100 ? `${size}%` : size)

interface OlderGroupProps {
  direction?: GroupProps['orientation']
  onLayout?: (sizes: number[]) => void
  /** Accepted. The sizes are not stored. */
  autoSaveId?: string
  ref?: Ref<{ getLayout(): number[]; setLayout(sizes: number[]): void }>
}

export function ResizablePanelGroup({
  direction,
  onLayout,
  autoSaveId: _,
  ref,
  className,
  style,
  onLayoutChange,
  ...props
}: GroupProps & OlderGroupProps): ReactNode {
  const group = useGroupRef()
  const element = useRef<HTMLDivElement>(null)
  const panelIds = (): string[] => Array.from(element.current?.querySelectorAll(':scope > [data-panel]') ?? [], panel => panel.id)
  const inOrder = (layout: Layout = {}): number[] => panelIds().map(id => layout[id] ?? 0)
  useImperativeHandle(ref, () => ({
    getLayout: () => inOrder(group.current?.getLayout()),
    setLayout: sizes => void group.current?.setLayout(Object.fromEntries(panelIds().map((id, index) => [id, sizes[index] ?? 0]))),
  }))
  return (
    <IsVersion4 value={props.orientation !== undefined}>
      <Group
        data-slot="resizable-group"
        orientation={direction}
        groupRef={group}
        elementRef={element}
        resizeTargetMinimumSize={TARGET_SIZE}
        {...props}
        className={clsx('kit-resizable-group', className)}
        style={{ ...LEFT_TO_CLASSES, ...style }}
        onLayoutChange={layout => {
          onLayoutChange?.(layout)
          onLayout?.(inOrder(layout))
        }}
      />
    </IsVersion4>
  )
}

interface OlderPanelProps {
  /** Accepted. Panels are in the order of their elements. */
  order?: number
  onResize?(size: PanelSize | number, ...more: unknown[]): void
  onCollapse?: () => void
  onExpand?: () => void
  ref?: Ref<object>
}

export function ResizablePanel({
  order: _,
  onResize,
  onCollapse,
  onExpand,
  ref,
  className,
  style,
  ...props
}: Omit<PanelProps, 'onResize'> & OlderPanelProps): ReactNode {
  const isVersion4 = use(IsVersion4)
  const panel = usePanelRef()
  const wasCollapsed = useRef(false)
  useImperativeHandle(ref, () => ({
    collapse: () => panel.current?.collapse(),
    expand: () => panel.current?.expand(),
    isCollapsed: () => panel.current?.isCollapsed(),
    isExpanded: () => !panel.current?.isCollapsed(),
    getSize: () => panel.current?.getSize().asPercentage,
    resize: (size: number | string) => panel.current?.resize(asSize(size)),
  }))

  const resized: PanelProps['onResize'] = (size, id, previous) => {
    if (isVersion4) onResize?.(size, id, previous)
    else onResize?.(size.asPercentage, previous?.asPercentage)
    const isCollapsed = panel.current?.isCollapsed() ?? false
    if (isCollapsed !== wasCollapsed.current) (isCollapsed ? onCollapse : onExpand)?.()
    wasCollapsed.current = isCollapsed
  }

  return (
    <Panel
      data-slot="resizable-panel"
      panelRef={panel}
      {...props}
      defaultSize={asSize(props.defaultSize)}
      minSize={asSize(props.minSize)}
      maxSize={asSize(props.maxSize)}
      collapsedSize={asSize(props.collapsedSize)}
      onResize={resized}
      className={clsx('kit-resizable-panel', className)}
      style={{ ...LEFT_TO_CLASSES, ...style }}
    />
  )
}

export const ResizableHandle = ({
  withHandle,
  className,
  children,
  ...props
}: SeparatorProps & { withHandle?: boolean }): ReactNode => (
  <Separator
    data-slot="resizable-handle"
    aria-label={say('Resize', '调整大小')}
    className={clsx('kit-resizable-handle', className)}
    {...props}
  >
    {withHandle ? <div className="kit-resizable-grip" /> : children}
  </Separator>
)
