// A size for a chart whose parent gives it none, and a smaller one for a chart that is wider than its parent.
import {
  createContext,
  use,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
  type Ref,
} from 'react'
import { ResponsiveContainer as Container, type ResponsiveContainerProps } from 'recharts'
import { css } from '../../kit/shared/css.ts'

const FALLBACK_SIZE = '320px 280px'

const Contained = createContext(false)

export const useIsContained = (): boolean => use(Contained)

// A chart in a box that scrolls sideways is wide on purpose.
css(`.overflow-x-auto, .overflow-x-scroll, [style*='overflow-x: auto'] { --live-chart-keeps-width: 1 }`)

/** Styles for a box that is `width` wide where there is room. The grid track asks a parent for that width, and lets it give less. */
const atMost = (width: number): CSSProperties => ({
  display: 'grid',
  grid: `minmax(0, 1fr) / minmax(0, ${width}px)`,
  width: '100%',
  minWidth: `calc(${width}px * var(--live-chart-keeps-width, 0))`,
  maxWidth: width,
})

/**
 * The props that make a chart with a width in pixels fit a narrower card. One with axes is laid out again. A round one is scaled,
 * since its centre and radius are often in pixels too.
 */
export function fittingProps({ width, style }: { width?: unknown; style?: object }, isRound: boolean): object {
  return typeof width === 'number' ? { responsive: !isRound, style: { ...atMost(width), ...style } } : {}
}

type Props = ResponsiveContainerProps & { ref?: Ref<HTMLDivElement | null> }

/**
 * The fallback is an intrinsic size, so it gives way when the parent gets one later. Only a container that has collapsed gets
 * it: it would also push open a flexible parent that was doing its job.
 */
export function ResponsiveContainer({ ref, style: ownStyle, onResize, width, height, children, ...props }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const [collapsed, setCollapsed] = useState(false)
  const isFixed = typeof width === 'number'
  const style = isFixed ? { ...atMost(width), ...ownStyle } : ownStyle
  useImperativeHandle(ref, () => box.current!)

  function measure(): void {
    const rect = box.current?.getClientRects()[0]
    if (rect && !props.aspect && (box.current?.offsetHeight === 0 || box.current?.offsetWidth === 0)) setCollapsed(true)
  }
  useLayoutEffect(measure)

  return (
    <Container
      {...props}
      ref={box}
      width={isFixed ? '100%' : width}
      height={props.aspect && typeof height === 'string' ? undefined : height}
      style={collapsed ? { contain: 'size', containIntrinsicSize: FALLBACK_SIZE, ...style } : style}
      onResize={(newWidth, newHeight) => {
        measure()
        onResize?.(newWidth, newHeight)
      }}
    >
      <Contained value>{children}</Contained>
    </Container>
  )
}
