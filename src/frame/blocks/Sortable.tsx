// A list that the reader puts in order: by mouse, by touch on a handle, or with Space and the arrow keys.
import type { SortableProps } from '$dsh/ui'
import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  MouseSensor,
  TouchSensor,
  useSensor,
  useSensors,
  type Announcements,
  type Modifier,
} from '@dnd-kit/core'
import {
  arrayMove,
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable'
import { isValidElement, useId, useState, type MouseEvent, type ReactNode } from 'react'
import { CONTROL_RADIUS, css } from '../kit/shared/css.ts'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { textOf } from '../kit/shared/text.ts'
import { blockClass } from './shared/styles.ts'

// Only the handle takes a touch, so a finger anywhere else still scrolls the chat.
css(`
.ui-sortable, .ui-sortable-list { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px }
.ui-sortable-item {
  position: relative; display: flex; align-items: center; padding-inline-end: 12px; border-width: 1px; border-radius: ${CONTROL_RADIUS};
  background-color: var(--color-layer); cursor: grab; user-select: none;
  & > :where(button) { align-self: stretch; cursor: inherit; touch-action: none }
  & > :where(button) :where(path) { stroke-width: 2.25 }
  & > :where(div) { flex: 1; min-width: 0; padding-block: 6px; overflow-wrap: anywhere }
  &:where([data-dragged]) { z-index: 1; border-color: var(--color-accent); box-shadow: var(--dsw-shadow-lv3); cursor: grabbing }
  &:where(:has(> :disabled)) { cursor: default }
  @media (prefers-reduced-motion: reduce) { transition: none !important }
}
`)

function labelOf(item: unknown): ReactNode {
  if (typeof item !== 'object' || item === null) return String(item)
  if (isValidElement(item)) return item
  const { label, title, name, text } = item as Record<string, ReactNode>
  return label ?? title ?? name ?? text ?? Object.values(item).find(value => typeof value === 'string')
}

/** An item is known by its `id`, or else by its text. Equal items are told apart by their order. */
function idsOf(items: readonly unknown[]): string[] {
  const seen = new Map<string, number>()
  return items.map(item => {
    const text = String((item as { id?: unknown } | null)?.id ?? textOf(labelOf(item)))
    seen.set(text, (seen.get(text) ?? 0) + 1)
    return `${seen.get(text)} ${text}`
  })
}

/** A dragged item moves up and down only, and stays in its list: outside it, it would make the card's frame grow. */
const withinList: Modifier = ({ transform, draggingNodeRect: item, containerNodeRect: list }) => {
  const y = item && list ? Math.min(Math.max(transform.y, list.top - item.top - 4), list.bottom - item.bottom + 4) : transform.y
  return { ...transform, x: 0, y }
}

function Item({
  id,
  name,
  disabled,
  children,
}: {
  id: string
  name: string
  disabled?: boolean
  children: ReactNode
}): ReactNode {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, transition, isDragging } = useSortable({
    id,
    disabled,
  })
  const { onMouseDown, ...onHandle } = listeners ?? {}
  function grab(event: MouseEvent): void {
    if (!(event.target as Element).closest('input, textarea, select, [contenteditable]')) onMouseDown?.(event)
  }
  return (
    <li
      ref={setNodeRef}
      className="ui-sortable-item"
      data-dragged={isDragging || undefined}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
      onMouseDown={grab}
    >
      <button
        ref={setActivatorNodeRef}
        type="button"
        className="ui-button"
        data-look="quiet"
        disabled={disabled}
        {...attributes}
        {...onHandle}
        // A touch moves no focus. A field that kept it would pull the chat back to itself during the drag.
        onPointerDown={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
        aria-roledescription={undefined}
        aria-label={say(`Move ${name}`, `移动 ${name}`)}
      >
        <Icon name="grip" />
      </button>
      <div>{children}</div>
    </li>
  )
}

export function Sortable<Value>({
  items: given = [],
  onChange,
  children,
  label,
  disabled,
  className,
}: SortableProps<Value>): ReactNode {
  const labelId = useId()
  const [ownOrder, setOwnOrder] = useState<readonly string[]>([])
  const sensors = useSensors(
    useSensor(MouseSensor, { activationConstraint: { distance: 4 } }),
    useSensor(TouchSensor),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  )
  const givenIds = idsOf(given)
  const byId = new Map(givenIds.map((id, index) => [id, given[index]!]))
  // Items that arrive later, as they do while the card streams, go to the end.
  const ids = onChange ? givenIds : [...new Set([...ownOrder.filter(id => byId.has(id)), ...givenIds])]
  const nameOf = (id: unknown): string => textOf(labelOf(byId.get(String(id)))) || String(ids.indexOf(String(id)) + 1)

  function place(item: unknown, over: unknown): string {
    const position = ids.indexOf(String(over ?? item)) + 1
    return say(
      `${nameOf(item)}, position ${position} of ${ids.length}.`,
      `${nameOf(item)}，第 ${position} 位，共 ${ids.length} 位。`,
    )
  }
  const announcements: Announcements = {
    onDragStart: ({ active }) => say('Picked up ', '已拿起 ') + place(active.id, active.id),
    onDragOver: ({ active, over }) => place(active.id, over?.id),
    onDragEnd: ({ active, over }) => say('Dropped ', '已放下 ') + place(active.id, over?.id),
    onDragCancel: ({ active }) => say('Put back ', '已放回 ') + place(active.id, active.id),
  }
  const draggable = say(
    'Press Space to pick it up, the arrow keys to move it, and Space to drop it.',
    '按空格键拿起，用方向键移动，再按空格键放下。',
  )

  function drop(from: unknown, to: unknown): void {
    if (to === undefined || from === to) return
    const order = arrayMove(ids, ids.indexOf(String(from)), ids.indexOf(String(to)))
    setOwnOrder(order)
    onChange?.(order.map(id => byId.get(id)!))
  }

  return (
    <div className={blockClass('ui-sortable', className)}>
      {label && (
        <div id={labelId} className="ui-label">
          {label}
        </div>
      )}
      <DndContext
        sensors={sensors}
        collisionDetection={closestCenter}
        modifiers={[withinList]}
        accessibility={{ announcements, screenReaderInstructions: { draggable } }}
        onDragEnd={({ active, over }) => drop(active.id, over?.id)}
      >
        <SortableContext items={ids} strategy={verticalListSortingStrategy}>
          <ol className="ui-sortable-list" aria-labelledby={label ? labelId : undefined}>
            {ids.map((id, index) => (
              <Item key={id} id={id} name={nameOf(id)} disabled={disabled}>
                {typeof children === 'function' ? children(byId.get(id)!, index) : labelOf(byId.get(id))}
              </Item>
            ))}
          </ol>
        </SortableContext>
      </DndContext>
    </div>
  )
}
