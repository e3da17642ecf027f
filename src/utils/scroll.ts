/** A start and an end along one axis. */
export type Span = readonly [start: number, end: number]

/** The least distance to scroll `port` by so that it shows all of `target`, or is filled by a larger one. */
export function nearestScroll([start, end]: Span, [portStart, portEnd]: Span): number {
  const toStart = start - portStart
  const toEnd = end - portEnd
  if (toStart * toEnd <= 0) return 0
  return Math.abs(toStart) < Math.abs(toEnd) ? toStart : toEnd
}
