// Small parts that the panel's views share.
import type { ReactNode } from 'react'
import { language } from '../ui/words.ts'

export const CANVAS_ICONS = {
  canvas: 'M3.5 2.5h9a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M1.5 6h13M6 6v7.5',
  list: 'M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1',
  versions: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 4.8V8l2.2 1.6',
  older: 'M10 3 5 8l5 5',
  newer: 'm6 3 5 5-5 5',
} as const

export const formatTime = (at: number): string =>
  new Date(at).toLocaleString(language.get(), { dateStyle: 'medium', timeStyle: 'short' })

export const Note = ({ children }: { readonly children: ReactNode }): ReactNode => (
  <p className="lui-canvas-note lui-quiet" role="status">
    {children}
  </p>
)

export const Problem = ({ text }: { readonly text: string | undefined }): ReactNode =>
  text && (
    <div className="lui-panel" data-tone="error" role="alert">
      {text}
    </div>
  )
