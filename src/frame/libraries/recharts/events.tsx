// 2.x's `activePayload` in a chart's mouse events. It is what a tooltip would show, so it is read from the chart's own store, which
// knows of a brush, of series inside other components and of series with data of their own. recharts exports neither the store nor
// its selector, which is why its version is pinned.
import { use, useImperativeHandle, type Ref, type RefObject } from 'react'
import type { MouseHandlerDataParam } from 'recharts'
import { RechartsReduxContext } from 'recharts/es6/state/RechartsReduxContext.js'
import { selectActiveTooltipPayload } from 'recharts/es6/state/selectors/tooltipSelectors.js'

export const MOUSE_EVENTS = [
  'onClick',
  'onDoubleClick',
  'onContextMenu',
  'onMouseDown',
  'onMouseUp',
  'onMouseMove',
  'onMouseEnter',
  'onTouchStart',
  'onTouchMove',
  'onTouchEnd',
] as const

export type MouseHandler = (state: MouseHandlerDataParam, event: unknown) => void
export type ReadPayload = () => readonly { readonly hide?: boolean }[] | undefined

/** Goes inside a chart, and hands out the way to read its active payload. */
export function PayloadReader({ ref }: { readonly ref: Ref<ReadPayload> }): null {
  const store = use(RechartsReduxContext)?.store
  useImperativeHandle(ref, () => () => store && selectActiveTooltipPayload(store.getState()), [store])
  return null
}

export const withPayload =
  (handler: MouseHandler, reader: RefObject<ReadPayload | null>): MouseHandler =>
  (state, event) => {
    const activePayload = reader.current?.()?.filter(entry => !entry.hide)
    if (state.activeTooltipIndex == null || !activePayload?.length) return handler(state, event)
    const { x: chartX, y: chartY } = state.activeCoordinate ?? {}
    const older = { chartX, chartY, ...state, activeTooltipIndex: Number(state.activeTooltipIndex), activePayload }
    handler(older, event)
  }
