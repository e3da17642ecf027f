// Sidebar, on the host's tab registry. The host gives each linked file a tab of its own, so that tab hands over to ours.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { type ReactNode, useEffect } from 'react'
import type { FileLink } from '../../../services/page/FileOpener.ts'
import { Sidebar, type Tab } from '../../../services/page/Sidebar.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { type ChatList, linkIn } from './FileOpener.ts'
import type { HostSlots } from './Slots.ts'

interface Host {
  readonly slots: HostSlots
  readonly sessions: ChatList
  readonly sidebarRightTabs: { register(definition: object): () => void }
  readonly sidebarRight: { readonly mounted?: { getSnapshot(): string | undefined }; openTab(kind: string): void }
}

interface BodyProps {
  readonly sessionId: string
  readonly useTabInfo: () => {
    readonly tab: {
      readonly contentId: string
      readonly actions: { close(): void; openTab(kind: string, options: { replaceTab: boolean }): void }
    }
  }
}

const BODIES = 'sidebar.right.pane.tab'
const FILES = 'dsh-resource://file/session/'

function register({ slots, sessions, sidebarRightTabs }: Host, { id, title, Body, claims, onLink }: Tab): (() => unknown)[] {
  const linkId = `${id}-link`

  function linkAt(address: string): FileLink {
    const [chat = '', ...steps] = address
      .slice(FILES.length)
      .replace(/[?#].*/, '')
      .split('/')
      .map(decodeURIComponent)
    return linkIn(sessions, chat, steps.join('/'))
  }

  function TabBody({ sessionId, useTabInfo }: BodyProps): ReactNode {
    return <Body chat={sessionId} close={useTabInfo().tab.actions.close} />
  }

  function LinkBody({ sessionId, useTabInfo }: BodyProps): ReactNode {
    const { contentId, actions } = useTabInfo().tab
    useEffect(() => {
      onLink({ ...linkAt(contentId), chat: sessionId })
      actions.openTab(id, { replaceTab: true })
    }, [contentId, actions, sessionId])
    return null
  }

  const canOpen = (address: string): boolean => claims(linkAt(address))
  return [
    sidebarRightTabs.register({ id, kind: id, title, keepMounted: true, guide: [{ id, order: 50, title }] }),
    sidebarRightTabs.register({ id: linkId, kind: linkId, title, patterns: [`${FILES}**`], canOpen }),
    slots.inject(BODIES, () => slots.register({ name: BODIES, key: id }, TabBody)),
    slots.inject(BODIES, () => slots.register({ name: BODIES, key: linkId }, LinkBody)),
  ]
}

export const layer: HostLayer = optional(
  Sidebar,
  ['slots', 'sessions', 'sidebarRight', 'sidebarRightTabs'],
  (ctx: CordisContext<Host>) =>
    Layer.succeed(Sidebar, {
      add: tab =>
        Effect.as(
          Effect.acquireRelease(
            Effect.sync(() => register(ctx, tab)),
            disposers => Effect.sync(() => disposers.forEach(dispose => dispose())),
          ),
          (chat: string) => {
            const { sidebarRight } = ctx
            if (!sidebarRight.mounted || sidebarRight.mounted.getSnapshot() === chat) sidebarRight.openTab(tab.id)
          },
        ),
    }),
)
