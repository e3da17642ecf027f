// What other features add to the home: buttons beside the search field, items in each canvas's menu, and further tabs.
import type { ComponentType, ReactNode } from 'react'

export interface HomeProps {
  readonly chat: string
  /** Puts that canvas in front. */
  readonly open: (id: string) => void
  /** Loads the list again. */
  readonly refresh: () => void
  /** Draws a form, a question or a result above the list, in place of the last. Undefined removes it. */
  readonly show: (content: ReactNode) => void
}

export interface RowProps extends HomeProps {
  readonly id: string
  readonly title: string
}

export interface Section {
  /** The tab's name, in the page's language. */
  readonly useLabel: () => string
  readonly Component: ComponentType<HomeProps & { readonly query: string }>
}

export const HEADER_ACTIONS: readonly ComponentType<HomeProps>[] = []

/** Each draws an `Action`. */
export const ROW_ACTIONS: readonly ComponentType<RowProps>[] = []

export const SECTIONS: readonly Section[] = []
