// What the home gives to its parts.
import type { ReactNode } from 'react'

export interface HomeProps {
  readonly chat: string
  /** Puts that canvas in front. */
  readonly open: (id: string) => void
  /** Loads the list again. */
  readonly refresh: () => void
  /** Draws a form, a question or a result above the list, in place of the last. Undefined removes it. */
  readonly show: (content: ReactNode) => void
}
