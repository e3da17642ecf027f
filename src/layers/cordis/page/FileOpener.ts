// FileOpener, by wrapping the one method through which an older host opens every path.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { type FileLink, FileOpener } from '../../../services/page/FileOpener.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'

export interface ChatList {
  readonly list: {
    getSnapshot(): { readonly current?: string; readonly byId: Readonly<Record<string, { readonly cwd?: string }>> }
  }
}

interface Host {
  readonly sessions: ChatList
  readonly workspaces: { openPath?: (path: string) => Promise<void> }
}

export const linkIn = ({ list }: ChatList, chat: string, path: string): FileLink => ({
  chat,
  path,
  workspace: list.getSnapshot().byId[chat]?.cwd,
})

/** Another plugin may wrap the wrapper, so it is switched off and not taken away. */
function wrap({ sessions, workspaces }: Host, open: (link: FileLink) => boolean): () => void {
  const hosts = workspaces.openPath?.bind(workspaces)
  let on = true
  if (hosts) {
    workspaces.openPath = async path => {
      const chat = on ? sessions.list.getSnapshot().current : undefined
      if (chat === undefined || !open(linkIn(sessions, chat, path))) await hosts(path)
    }
  }
  return () => (on = false)
}

export const layer: HostLayer = optional(FileOpener, ['sessions', 'workspaces'], (ctx: CordisContext<Host>) =>
  Layer.succeed(FileOpener, {
    intercept: open =>
      Effect.acquireRelease(
        Effect.sync(() => wrap(ctx, open)),
        stop => Effect.sync(stop),
      ),
  }),
)
