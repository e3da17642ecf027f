// The few glyphs that the kit draws by itself.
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
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3',
}

export function Icon({ name, className }: { name: keyof typeof PATHS; className?: string }): ReactNode {
  return (
    <svg aria-hidden className={className} width={16} height={16} viewBox="0 0 16 16" fill="none" stroke="currentColor">
      <path d={PATHS[name]} strokeWidth={1.5} strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  )
}
