// The controls that the plugin draws in the host's page.
import type { ComponentProps, ReactNode } from 'react'

export function Button({ primary, ...props }: ComponentProps<'button'> & { readonly primary?: boolean }): ReactNode {
  return <button type="button" className="lui-button" data-primary={primary || undefined} {...props} />
}

/** `path` is drawn as a line on a 16 by 16 grid. */
export function Icon({ path }: { readonly path: string }): ReactNode {
  return (
    <svg className="lui-icon" viewBox="0 0 16 16" aria-hidden>
      <path d={path} />
    </svg>
  )
}

export function IconButton({
  label,
  path,
  ...props
}: ComponentProps<'button'> & { readonly label: string; readonly path: string }): ReactNode {
  return (
    <button type="button" className="lui-icon-button" aria-label={label} title={label} {...props}>
      <Icon path={path} />
    </button>
  )
}

/** A `ref` for what opens at the reader's request: it scrolls into view. With the class `lui-revealed` it also clears the composer. */
export function reveal(element: HTMLElement | null): void {
  const scroll = (): void => element?.scrollIntoView({ block: 'nearest' })
  scroll()
  // A transcript that was scrolled to its end stays there when it grows, which undoes the first scroll.
  requestAnimationFrame(() => requestAnimationFrame(scroll))
}

export const ICONS = {
  more: 'M3 7.4a.6.6 0 1 0 .01 0M8 7.4a.6.6 0 1 0 .01 0M13 7.4a.6.6 0 1 0 .01 0',
  source: 'M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9.2 2.5l-2.4 11',
  copy: 'M4 5.5h5a2 2 0 0 1 2 2V12a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V7.5a2 2 0 0 1 2-2M5.5 3.2A2 2 0 0 1 7.3 2H12a2 2 0 0 1 2 2v4.7a2 2 0 0 1-.8 1.6',
  done: 'm3 8.5 3.5 3.5L13 4.5',
  reset: 'M2.5 2.5V6H6M2.8 6a5.5 5.5 0 1 1-.1 3.5',
  expand: 'M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4',
  collapse: 'M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4',
  activity: 'M1.5 8h3l2-5 3 10 2-5h3',
  versions: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 4.8V8l2.2 1.6',
  older: 'm10 3.5-4.5 4.5 4.5 4.5',
  newer: 'm6 3.5 4.5 4.5L6 12.5',
  close: 'm3.5 3.5 9 9m0-9-9 9',
} as const
