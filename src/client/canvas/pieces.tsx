// Small parts that the panel's views share.
import type { ReactNode } from 'react'
import { language } from '../ui/words.ts'

export const CANVAS_ICONS = {
  canvas: 'M3.5 2.5h9a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M1.5 6h13M6 6v7.5',
  list: 'M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1',
  bin: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4',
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
