// Rename, duplicate, delete and undo. Each changes the files, and then has the canvas's records follow.
import * as Effect from 'effect/Effect'
import * as Calls from '../../../contract/calls/home.ts'
import { CANVAS_FOLDER, entryOf, isCanvasId, workspacePath } from '../../../contract/canvas.ts'
import { whyNotCanvas } from '../../../contract/canvasNames.ts'
import { failed, type Failure } from '../../../contract/errors.ts'
import { type Feature, feature } from '../../../services/Graph.ts'
import { SandboxPolicy } from '../../../services/host/SandboxPolicy.ts'
import { Router } from '../../transport/Router.ts'
import { Canvases, type Look } from '../Canvases.ts'
import { isIdTaken, listEntryNames } from '../disk.ts'
import { firstFreeId } from '../freeId.ts'
import { deletedId } from '../records.ts'
import { writablePolicy } from '../writablePolicy.ts'
import { copyFiles, moveFiles, onDisk, type Place } from './files.ts'
import { ensureFolder, findInTrash, moveToTrash, removeFromTrash } from './trash.ts'

const placeOf = (workspace: string, id: string): Effect.Effect<Place, Failure> =>
  onDisk(`open ${CANVAS_FOLDER}`, async () => ({ folder: await ensureFolder(workspace, CANVAS_FOLDER), id }))

/** The name is looked up among the folder's own, so no other text ever goes into a path. */
const existing = (workspace: string, name: string): Effect.Effect<Place, Failure> =>
  Effect.flatMap(listEntryNames(workspace), names =>
    names.includes(name) ? placeOf(workspace, name) : failed('CANVAS_NOT_FOUND', `There is no ${workspacePath(entryOf(name))}.`),
  )

function checkId(id: string): Effect.Effect<void, Failure> {
  const reason = whyNotCanvas(id)
  return reason === undefined ? Effect.void : failed('BAD_CANVAS_ID', reason)
}

const checkNewName = (workspace: string, from: string, to: string): Effect.Effect<void, Failure> =>
  Effect.gen(function* () {
    yield* checkId(to)
    if (Buffer.byteLength(to) > Calls.LONGEST_NAME)
      return yield* failed('BAD_CANVAS_ID', `A name may be ${Calls.LONGEST_NAME} bytes long at most.`)
    // Where the disk ignores case, a canvas would be in the way of its own name in other letters.
    const isTaken =
      from.toLowerCase() === to.toLowerCase() ? (yield* listEntryNames(workspace)).includes(to) : yield* isIdTaken(workspace, to)
    if (isTaken) return yield* failed(Calls.NAME_TAKEN, `The name "${to}" is taken.`)
  })

const start = Effect.gen(function* () {
  const router = yield* Router
  const policies = yield* SandboxPolicy
  const { exclusively, records } = yield* Canvases

  const manage = <A>(
    chat: string,
    work: (workspace: string, look: Look) => Effect.Effect<A, Failure>,
  ): Effect.Effect<A, Failure> =>
    Effect.flatMap(writablePolicy(policies, chat), ({ workspaceRoot }) =>
      exclusively(workspaceRoot, look => work(workspaceRoot, look)),
    )

  /** If the records cannot follow, the files go back to where their records still are. */
  const relocate = (from: Place, to: Place, follow: Effect.Effect<void, Failure>): Effect.Effect<void, Failure> =>
    Effect.zipRight(
      onDisk(`move ${from.id}`, () => moveFiles(from, to)),
      Effect.tapError(follow, () => Effect.ignoreLogged(onDisk(`move ${to.id} back`, () => moveFiles(to, from)))),
    )

  yield* router.serve(Calls.RenameCanvas, ({ chat, id, to }) =>
    manage(chat, (workspace, look) =>
      Effect.gen(function* () {
        const from = yield* existing(workspace, id)
        yield* checkNewName(workspace, id, to)
        // A misnamed file has never run, so it has no records.
        const hasRecords = isCanvasId(id)
        if (hasRecords) yield* look(id)
        const follow = records.move({ workspace, id }, { workspace, id: to }, { withAllowed: true })
        yield* relocate(from, { ...from, id: to }, hasRecords ? follow : Effect.void)
        yield* look(to)
        return null
      }),
    ),
  )

  yield* router.serve(Calls.DuplicateCanvas, ({ chat, id }) =>
    manage(chat, (workspace, look) =>
      Effect.gen(function* () {
        yield* checkId(id)
        const from = yield* existing(workspace, id)
        const copy = yield* firstFreeId(`${id}-copy`, name => records.isTaken({ workspace, id: name }))
        yield* look(id)
        yield* onDisk(`copy ${id}`, () => copyFiles(from, { ...from, id: copy }))
        yield* records.copy({ workspace, id }, { workspace, id: copy })
        yield* look(copy)
        return copy
      }),
    ),
  )

  yield* router.serve(Calls.DeleteCanvas, ({ chat, id }) =>
    manage(chat, (workspace, look) =>
      Effect.gen(function* () {
        yield* checkId(id)
        const place = yield* existing(workspace, id)
        yield* look(id)
        const deleted = yield* onDisk(`delete ${id}`, () => moveToTrash(workspace, place))
        // A full disk must not stop a delete. Records that stay behind are those of any canvas deleted by hand.
        yield* Effect.ignoreLogged(
          records.move({ workspace, id }, { workspace, id: deletedId(id, deleted.token) }, { withAllowed: true }),
        )
        return deleted
      }),
    ),
  )

  yield* router.serve(Calls.UndeleteCanvas, ({ chat, token }) =>
    manage(chat, (workspace, look) =>
      Effect.gen(function* () {
        const deleted = yield* onDisk('read the deleted canvas', () => findInTrash(workspace, token))
        const id = yield* firstFreeId(deleted.id, name => isIdTaken(workspace, name))
        const kept = { workspace, id: deletedId(deleted.id, token) }
        const follow = (yield* records.exist(kept)) ? records.move(kept, { workspace, id }, { withAllowed: true }) : Effect.void
        yield* relocate(deleted, yield* placeOf(workspace, id), follow)
        yield* onDisk('empty its folder in the trash', () => removeFromTrash(deleted))
        yield* look(id)
        return id
      }),
    ),
  )

  yield* router.serve(Calls.PurgeCanvas, ({ chat, token }) =>
    manage(chat, workspace =>
      Effect.gen(function* () {
        const deleted = yield* onDisk('read the deleted canvas', () => findInTrash(workspace, token))
        yield* records.remove({ workspace, id: deletedId(deleted.id, token) })
        yield* onDisk(`remove ${deleted.id}`, () => removeFromTrash(deleted))
        return null
      }),
    ),
  )
})

export const managing: Feature = feature({ name: 'managing canvases', needs: [Router, SandboxPolicy, Canvases], start })
