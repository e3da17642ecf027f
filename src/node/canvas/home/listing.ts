// Serves the list of a workspace's canvases, and keeps what it shows: last use, pins and pictures.
// A file is read, for its title, only when its row is asked for or a search needs it. So a long list opens as fast as a short one.
import * as Clock from 'effect/Clock'
import * as Effect from 'effect/Effect'
import * as Calls from '../../../contract/calls/home.ts'
import { isCanvasId } from '../../../contract/canvas.ts'
import { failed, type Failure } from '../../../contract/errors.ts'
import { LIMITS } from '../../../contract/limits.ts'
import { type Feature, feature } from '../../../services/Graph.ts'
import { SandboxPolicy } from '../../../services/host/SandboxPolicy.ts'
import { matcher } from '../../../utils/search.ts'
import { Stores } from '../../stores/Stores.ts'
import { Router } from '../../transport/Router.ts'
import { type CanvasRef, Canvases } from '../Canvases.ts'
import { PICTURES, withUsage } from '../catalog.ts'
import { hasEntry, listCanvases, listEntryNames, readEntry } from '../disk.ts'
import { titleOf } from '../naming.ts'
import { keyOf } from '../records.ts'
import { onDisk } from './files.ts'
import { listTrash } from './trash.ts'

type Row = Calls.ListedCanvas

const MOST_TITLES = 5000
const READING = { concurrency: 16 }

const pinnedThenRecent = (a: Row, b: Row): number =>
  Number(b.pinned) - Number(a.pinned) || (b.usedAt ?? b.changedAt) - (a.usedAt ?? a.changedAt) || (a.id < b.id ? -1 : 1)

const start = Effect.gen(function* () {
  const router = yield* Router
  const policies = yield* SandboxPolicy
  const stores = yield* Stores
  const { records, refresh, exclusively } = yield* Canvases
  const titles = new Map<string, { readonly changedAt: number; readonly title?: string }>()
  const prune = yield* Effect.cachedWithTTL(Effect.ignoreLogged(stores.prune(PICTURES, LIMITS.allPicturesBytes)), '1 minute')

  const withTitle = (workspace: string, row: Row): Effect.Effect<Row> =>
    Effect.gen(function* () {
      const key = keyOf({ workspace, id: row.id })
      let known = titles.get(key)
      if (known?.changedAt !== row.changedAt) {
        known = { changedAt: row.changedAt, title: titleOf((yield* readEntry(workspace, row.id))?.text ?? '') }
        if (titles.size >= MOST_TITLES) titles.clear()
        titles.set(key, known)
      }
      return { ...row, title: known.title }
    })

  const withPicture = (workspace: string, row: Row): Effect.Effect<Row> =>
    Effect.map(records.pictures({ workspace, id: row.id }).stamp, stamp => ({ ...row, picture: stamp || undefined }))

  const list = (workspace: string, query: string, limit: number): Effect.Effect<Calls.CanvasList, Failure> =>
    Effect.gen(function* () {
      // The list still opens when the plugin's home cannot be read.
      const readUsage = Effect.orElseSucceed(
        Effect.map(records.catalog(workspace).read, ({ value }) => new Map(value.canvases.map(usage => [usage.id, usage]))),
        () => new Map<string, never>(),
      )
      const names = new Set(yield* listEntryNames(workspace))
      // A look at a name that has gone notices a rename, so that the row keeps its pin and picture.
      for (const id of (yield* readUsage).keys()) if (isCanvasId(id) && !names.has(id)) yield* refresh({ workspace, id })
      const usage = yield* readUsage

      const matches = matcher(query)
      let rows = (yield* listCanvases(workspace))
        .map((row): Row => ({ ...row, usedAt: usage.get(row.id)?.usedAt, pinned: usage.get(row.id)?.pinned === true }))
        .sort(pinnedThenRecent)
      if (query.trim() !== '') {
        const titled = yield* Effect.forEach(rows, row => withTitle(workspace, row), READING)
        rows = titled.filter(({ id, title = '' }) => matches(`${id} ${title}`))
      }
      const complete = (row: Row): Effect.Effect<Row> =>
        Effect.flatMap(withTitle(workspace, row), titled => withPicture(workspace, titled))
      const trash = yield* Effect.orElseSucceed(
        onDisk('read the trash', () => listTrash(workspace)),
        () => [],
      )
      return {
        canvases: yield* Effect.forEach(rows.slice(0, limit), complete, READING),
        total: rows.length,
        now: yield* Clock.currentTimeMillis,
        misnamed: [...names].filter(name => !isCanvasId(name) && matches(name)).sort(),
        deleted: trash.filter(({ id }) => matches(id)).map(({ token, id, deletedAt }) => ({ token, id, deletedAt })),
      }
    })

  const canvasOf = ({ chat, id }: { chat: string; id: string }): Effect.Effect<CanvasRef, Failure> =>
    Effect.map(policies.resolve(chat), ({ workspaceRoot }) => ({ workspace: workspaceRoot, id }))

  /** Refuses a canvas that has just been renamed or deleted, whose name would otherwise keep a stray record. */
  const record = (
    input: { chat: string; id: string },
    write: (canvas: CanvasRef) => Effect.Effect<unknown, Failure>,
  ): Effect.Effect<null, Failure> =>
    Effect.flatMap(canvasOf(input), canvas =>
      exclusively(canvas.workspace, () =>
        Effect.gen(function* () {
          if (!isCanvasId(canvas.id) || !(yield* hasEntry(canvas.workspace, canvas.id)))
            return yield* failed('CANVAS_NOT_FOUND', `There is no canvas ${JSON.stringify(canvas.id)}.`)
          return yield* Effect.as(write(canvas), null)
        }),
      ),
    )

  yield* router.serve(Calls.ListCanvases, ({ chat, query, limit }) =>
    Effect.flatMap(policies.resolve(chat), ({ workspaceRoot }) => list(workspaceRoot, query, limit)),
  )

  yield* router.serve(Calls.NoteUse, input =>
    Effect.flatMap(Clock.currentTimeMillis, usedAt =>
      record(input, ({ workspace, id }) => records.changeCatalog(workspace, catalog => withUsage(catalog, { id, usedAt }))),
    ),
  )

  yield* router.serve(Calls.PinCanvas, input =>
    record(input, ({ workspace, id }) =>
      records.changeCatalog(workspace, catalog => withUsage(catalog, { id, pinned: input.pinned })),
    ),
  )

  yield* router.serve(Calls.SavePicture, ({ scheme, png, ...input }) =>
    record(input, canvas =>
      Effect.zipRight(
        records.pictures(canvas).update(before => Effect.succeed(before[scheme] === png ? before : { ...before, [scheme]: png })),
        prune,
      ),
    ),
  )

  yield* router.serve(Calls.ReadPicture, ({ scheme, ...input }) =>
    Effect.gen(function* () {
      const { value } = yield* records.pictures(yield* canvasOf(input)).read
      return value[scheme] ?? value.light ?? value.dark ?? null
    }),
  )
})

export const listing: Feature = feature({ name: 'the list of canvases', needs: [Router, SandboxPolicy, Stores, Canvases], start })
