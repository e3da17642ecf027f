// Serves canvases to the page.
import * as Effect from 'effect/Effect'
import { ReadVersion, WatchCanvas, WatchWrites } from '../../contract/calls/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { derived, type Feature, feature } from '../../services/Graph.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import * as Canvases from './Canvases.ts'
import { editing } from './editing.ts'
import { following } from './follow.ts'
import { diff, filesOf, noSuchVersion } from './history.ts'
import { listing } from './home/listing.ts'
import { managing } from './home/managing.ts'
import { movedWorkspaces } from './home/moved.ts'
import { linking } from './linking.ts'
import { misplacedWrites } from './misplaced.ts'
import { tellingOfCanvases } from './telling.ts'
import { watchCanvas } from './watch.ts'
import * as Writes from './Writes.ts'

const reading = feature({
  name: 'canvases',
  needs: [Router, SandboxPolicy, Canvases.Canvases, Writes.Writes],
  start: Effect.gen(function* () {
    const router = yield* Router
    const policies = yield* SandboxPolicy
    const canvases = yield* Canvases.Canvases
    const writes = yield* Writes.Writes
    const workspaceOf = (chat: string): Effect.Effect<string, Failure> =>
      Effect.map(policies.resolve(chat), ({ workspaceRoot }) => workspaceRoot)

    yield* router.serve(WatchCanvas, ({ chat, id }, emit) =>
      Effect.flatMap(workspaceOf(chat), workspace => watchCanvas(chat, { workspace, id }, emit)).pipe(
        Effect.provideService(Canvases.Canvases, canvases),
        Effect.provideService(Writes.Writes, writes),
      ),
    )

    yield* router.serve(WatchWrites, ({ chat }, emit) =>
      Effect.gen(function* () {
        yield* policies.resolve(chat)
        const changes = yield* writes.changes(chat)
        let sent: string | undefined
        while (true) {
          yield* Effect.zipRight(changes.await, changes.close)
          const last = writes.last(chat)
          if (last && last.write !== sent) emit({ id: last.id, write: last.write, ageMs: Date.now() - last.at })
          sent = last?.write
        }
      }),
    )

    yield* router.serve(ReadVersion, ({ chat, id, number }) =>
      Effect.gen(function* () {
        const history = yield* canvases.history({ workspace: yield* workspaceOf(chat), id })
        const files = filesOf(history, number)
        return files ? { files, diff: diff(filesOf(history, number - 1) ?? {}, files) } : yield* noSuchVersion(id, number)
      }),
    )
  }),
})

export const features: readonly Feature[] = [
  derived(Canvases.Canvases, [Stores, StateFiles], Canvases.layer),
  derived(Writes.Writes, [], Writes.layer),
  following,
  linking,
  misplacedWrites,
  ...tellingOfCanvases,
  reading,
  editing,
  listing,
  managing,
  movedWorkspaces,
]
