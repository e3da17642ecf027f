// The host's right sidebar, on hosts that have one.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import type { ComponentType } from 'react'
import type { FileLink } from './FileOpener.ts'

export interface TabProps {
  readonly chat: string
  readonly close: () => void
}

/** Each chat has at most one such tab in a pane. Its body stays mounted behind other tabs. */
export interface Tab {
  readonly id: string
  readonly title: () => string
  readonly Body: ComponentType<TabProps>
  /** A link to a file that it `claims` calls `onLink`, and opens this tab in place of the host's viewer. */
  readonly claims: (link: FileLink) => boolean
  readonly onLink: (link: FileLink) => void
}

export class Sidebar extends Context.Tag('dsh-live-ui/Sidebar')<
  Sidebar,
  /** Gives the way to open the tab, which does nothing for a chat that is not on screen. */
  { readonly add: (tab: Tab) => Effect.Effect<(chat: string) => void, never, Scope.Scope> }
>() {}
