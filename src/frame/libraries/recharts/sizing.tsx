// A size for a chart whose parent gives it none.
import { createContext, use, useImperativeHandle, useLayoutEffect, useRef, useState, type ReactNode, type Ref } from 'react'
import { ResponsiveContainer as Container, type ResponsiveContainerProps } from 'recharts'

const FALLBACK_SIZE = '320px 280px'

const Contained = createContext(false)

export const useIsContained = (): boolean => use(Contained)

type Props = ResponsiveContainerProps & { ref?: Ref<HTMLDivElement | null> }

/**
 * The fallback is an intrinsic size, so it gives way when the parent gets one later. Only a container that has collapsed gets
 * it: it would also push open a flexible parent that was doing its job.
 */
export function ResponsiveContainer({ ref, style, onResize, height, children, ...props }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const [collapsed, setCollapsed] = useState(false)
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
