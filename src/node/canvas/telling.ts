// Keeps the model told of the workspace's canvases. The note follows a message of the reader, and only when it has changed. So
// all that went before it in a request stays as it was, and the provider's cache of that stays valid.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { ViewCanvas } from '../../contract/calls/canvas.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Turns } from '../../services/host/Turns.ts'
import { hash } from '../../utils/hash.ts'
import { Router } from '../transport/Router.ts'
import { listCanvases } from './disk.ts'
import { type Overview, overviewNotice } from './overview.ts'

/** What the reader of each chat has in view. */
class Views extends Context.Tag('dsh-live-ui/CanvasViews')<
  Views,
  {
    /** The canvas is in view until the Scope closes. */
    readonly hold: (chat: string, id: string) => Effect.Effect<unknown, never, Scope.Scope>
    readonly of: (chat: string) => Overview['viewed']
  }
>() {}

const MOST_CHATS = 200
/** A long chat is compacted, which may drop the note. So it is repeated after this many turns. */
export const REPEAT_TURNS = 20
const TAG = 'canvases/1:'

function makeViews(): Context.Tag.Service<Views> {
  const open = new Set<{ readonly chat: string; readonly id: string }>()
  const last = new Map<string, string>()
  return {
    hold: (chat, id) =>
      Effect.acquireRelease(
        Effect.sync(() => {
          const view = { chat, id }
          open.add(view)
          last.delete(chat)
          last.set(chat, id)
          if (last.size > MOST_CHATS) last.delete(last.keys().next().value!)
          return view
        }),
        view => Effect.sync(() => open.delete(view)),
      ),
    of(chat) {
      const inView = [...open].findLast(view => view.chat === chat)
      const id = inView?.id ?? last.get(chat)
      return id === undefined ? undefined : { id, isOpen: inView !== undefined }
    },
  }
}

const viewing = Effect.gen(function* () {
  const views = yield* Views
  const policies = yield* SandboxPolicy
  yield* (yield* Router).serve(ViewCanvas, ({ chat, id }) =>
    policies.resolve(chat).pipe(Effect.zipRight(views.hold(chat, id)), Effect.zipRight(Effect.never)),
  )
})

const telling = Effect.gen(function* () {
  const turns = yield* Turns
  const views = yield* Views
  const policies = yield* SandboxPolicy

  yield* turns.onReaderMessage(({ chat }) =>
    Effect.gen(function* () {
      const { workspaceRoot: workspace } = yield* policies.resolve(chat)
      const ids = (yield* listCanvases(workspace)).map(({ id }) => id)
      // The chat's log says what was told, so a restart or a branch repeats nothing.
      const recent = (yield* turns.history(chat)).turns.slice(-REPEAT_TURNS - 1)
      const told = recent.flatMap(({ tags }) => tags).findLast(tag => tag.startsWith(TAG))
      if (ids.length === 0 && told === undefined) return undefined
      const viewed = views.of(chat)
      const notice = overviewNotice({ workspace, ids, viewed: viewed && ids.includes(viewed.id) ? viewed : undefined })
      const tag = TAG + hash(notice.text)
      return tag === told ? undefined : { ...notice, tag }
    }).pipe(Effect.orElseSucceed(() => undefined)),
  )
})

export const tellingOfCanvases: readonly Feature[] = [
  derived(Views, [], Layer.sync(Views, makeViews)),
  feature({ name: 'canvas in view', needs: [Router, SandboxPolicy, Views], start: viewing }),
  feature({ name: 'canvases for the model', needs: [Turns, SandboxPolicy, Views], start: telling }),
]
