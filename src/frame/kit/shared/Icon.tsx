// The few glyphs that the kit and the blocks draw by themselves.
import type { ReactNode } from 'react'

const PATHS = {
  check: 'M3.5 8.5l3 3 6-7',
  dash: 'M4 8h8',
  dot: 'M8 6.5a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM8 7.5v1',
  close: 'M4 4l8 8M12 4l-8 8',
  down: 'M4 6l4 4 4-4',
  up: 'M4 10l4-4 4 4',
  left: 'M10 4L6 8l4 4',
  right: 'M6 4l4 4-4 4',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
  copy: 'M6 6h7v7H6zM10 3.5V3H3v7h.5',
  download: 'M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10',
  upload: 'M8 11V3M4.5 6L8 2.5 11.5 6M3 13.5h10',
  play: 'M5 3.5v9L12.5 8z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  grip: 'M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3',
}

export function Icon({ name, className }: { name: keyof typeof PATHS; className?: string }): ReactNode {
  return (
    <svg aria-hidden className={className} width={16} height={16} viewBox="0 0 16 16" fill="none" stroke="currentColor">
      <path d={PATHS[name]} strokeWidth={1.5} strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  )
}
