import { useCallback, useState, type RefCallback } from 'react'

/** The width of the element that gets the ref. It is 0 until measured, and stays as it was while the element is hidden. */
export function useWidth(): [RefCallback<HTMLElement>, number] {
  const [width, setWidth] = useState(0)
  const ref = useCallback((element: HTMLElement) => {
    const measure = (): void => setWidth(last => element.clientWidth || last)
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    measure()
    return () => observer.disconnect()
  }, [])
  return [ref, width]
}
