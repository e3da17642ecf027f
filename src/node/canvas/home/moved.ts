// Records are kept by the workspace's path, so a moved workspace starts without them. This finds the old path, and at the
// reader's word brings them along.
import * as Effect from 'effect/Effect'
import { AnswerOldWorkspace, FindOldWorkspace } from '../../../contract/calls/home.ts'
import { entryOf, isCanvasId } from '../../../contract/canvas.ts'
import { failed, type Failure } from '../../../contract/errors.ts'
import { type Feature, feature } from '../../../services/Graph.ts'
import { SandboxPolicy } from '../../../services/host/SandboxPolicy.ts'
import { Router } from '../../transport/Router.ts'
import { Canvases } from '../Canvases.ts'
import { listEntryNames, readEntry } from '../disk.ts'
import { hasText } from '../history.ts'
import { deletedId, type Records } from '../records.ts'
import { onDisk } from './files.ts'
import { listTrash } from './trash.ts'

interface Found {
  readonly path: string
  /** The canvases that were there, and are here now. */
  readonly ids: readonly string[]
}

/** A shared name is not enough: the canvas here must be, or once have been, the very text or file that was there. */
const isSameCanvas = (records: Records, id: string, there: string, here: string): Effect.Effect<boolean, Failure> =>
  Effect.gen(function* () {
    const { value: old } = yield* records.versions({ workspace: there, id }).read
    const { value: own } = yield* records.versions({ workspace: here, id }).read
    const entry = yield* readEntry(here, id)
    if (!entry || old.absent) return false
    if (entry.inode !== undefined && entry.inode === old.inode) return true
    const earlier = own.versions.flatMap(({ files }) => own.texts[files[entryOf(id)] ?? ''] ?? [])
    return [entry.text, ...earlier].some(text => hasText(old, entryOf(id), text))
  })

/** The path with the most canvases comes first. A workspace that still has its canvases was copied, and keeps its records. */
const findOldPaths = (records: Records, workspace: string): Effect.Effect<Found[], Failure> =>
  Effect.gen(function* () {
    const here = new Set((yield* listEntryNames(workspace)).filter(isCanvasId))
    const { declined } = (yield* records.catalog(workspace).read).value
    const elsewhere = (yield* records.known).filter(old => old.workspace !== workspace && here.has(old.id))
    const found: Found[] = []
    for (const path of new Set(elsewhere.map(old => old.workspace))) {
      if (declined.includes(path)) continue
      const stillThere = yield* Effect.option(listEntryNames(path))
      if (stillThere._tag === 'None') continue
      const ids = elsewhere.flatMap(old => (old.workspace === path && !stillThere.value.includes(old.id) ? [old.id] : []))
      if (yield* Effect.exists(ids, id => isSameCanvas(records, id, path, workspace))) found.push({ path, ids })
    }
    return found.sort((a, b) => b.ids.length - a.ids.length)
  })

const start = Effect.gen(function* () {
  const router = yield* Router
  const policies = yield* SandboxPolicy
  const { records, exclusively } = yield* Canvases

  const takeAlong = (path: string, workspace: string): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      const found = (yield* findOldPaths(records, workspace)).find(old => old.path === path)
      if (!found) return yield* failed('CANVAS_NOT_FOUND', `Nothing of these canvases is kept under ${path} any more.`)
      const trash = yield* onDisk('read the trash', () => listTrash(workspace))
      for (const id of [...trash.map(deleted => deletedId(deleted.id, deleted.token)), ...found.ids]) {
        const old = { workspace: path, id }
        // A command means something else in another folder, so it asks again.
        if (yield* records.exist(old)) yield* records.move(old, { workspace, id }, { withAllowed: false })
      }
    })

  yield* router.serve(FindOldWorkspace, ({ chat }) =>
    Effect.gen(function* () {
      const [found] = yield* findOldPaths(records, (yield* policies.resolve(chat)).workspaceRoot)
      return found ? { path: found.path, canvases: found.ids.length } : null
    }),
  )

  yield* router.serve(AnswerOldWorkspace, ({ chat, path, take }) =>
    Effect.gen(function* () {
      const { workspaceRoot: workspace } = yield* policies.resolve(chat)
      if (take) yield* exclusively(workspace, () => takeAlong(path, workspace))
      else yield* records.changeCatalog(workspace, catalog => ({ ...catalog, declined: [...catalog.declined, path] }))
      return null
    }),
  )
})

export const movedWorkspaces: Feature = feature({ name: 'moved workspaces', needs: [Router, SandboxPolicy, Canvases], start })
