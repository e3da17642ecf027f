// Canvases as they are on disk. Whoever looks at one through this service also keeps what it finds as a version.
// It also notices when a canvas has been renamed, and moves its records; and when a new canvas takes the name of a deleted one,
// and sets the old one's stored values aside.
import * as Clock from 'effect/Clock'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { CanvasDisk } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { ALLOWED, canvasKey } from '../capabilities/remembered.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { makeKeyedMutex } from '../stores/keyedMutex.ts'
import { Stores } from '../stores/Stores.ts'
import { type Files, hasEntry, readCanvasFiles, readEntry, stampCanvas } from './disk.ts'
import { hasText, type History, VERSIONS, withVersion } from './history.ts'
import { keyOf, makeRecords, type Records } from './records.ts'
import { findNewId, findOldId } from './renames.ts'

export interface CanvasRef {
  readonly workspace: string
  readonly id: string
}

/** Looks at a canvas of the workspace that is held. */
export type Look = (id: string) => Effect.Effect<CanvasDisk>

export class Canvases extends Context.Tag('dsh-live-ui/Canvases')<
  Canvases,
  {
    readonly look: (canvas: CanvasRef) => Effect.Effect<CanvasDisk>
    /** Looks only if the files have changed since the last look, and says whether they had. */
    readonly refresh: (canvas: CanvasRef) => Effect.Effect<boolean>
    /** Call it before one of its files is written, so that a new canvas has an empty store even while it streams. */
    readonly beforeWrite: (canvas: CanvasRef) => Effect.Effect<void>
    readonly history: (canvas: CanvasRef) => Effect.Effect<History, Failure>
    /** Runs `write` on the files as they are, once those are kept. Nobody looks until it is done, so it makes one version. */
    readonly change: (canvas: CanvasRef, write: (files: Files) => Effect.Effect<void, Failure>) => Effect.Effect<void, Failure>
    /** Runs `work` to its end while nobody else looks at, or changes, a canvas of the workspace. It must use the given `look`. */
    readonly exclusively: <A>(workspace: string, work: (look: Look) => Effect.Effect<A, Failure>) => Effect.Effect<A, Failure>
    readonly records: Records
  }
>() {}

const MOST_STAMPS = 2000
/** An editor may delete a file in order to save it, so an entry must stay away this long to count as deleted. */
const SAVE_GAP = '100 millis'

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const states = yield* StateFiles
  const records = yield* makeRecords
  /** By workspace, since a rename concerns two canvases. */
  const withLock = yield* makeKeyedMutex
  const stamps = new Map<string, string>()
  const fileOf = records.versions
  const prune = yield* Effect.cachedWithTTL(Effect.ignoreLogged(stores.prune(VERSIONS, LIMITS.allVersionsBytes)), '1 minute')

  const keep = (canvas: CanvasRef, files: Files): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      const inode = (yield* readEntry(canvas.workspace, canvas.id))?.inode
      const { value } = yield* fileOf(canvas).update(before =>
        Effect.succeed(withVersion(before.inode === inode ? before : { ...before, inode }, files, now)),
      )
      yield* prune
      return value
    })

  const history = (canvas: CanvasRef): Effect.Effect<History, Failure> => Effect.map(fileOf(canvas).read, ({ value }) => value)

  const markAbsent = (canvas: CanvasRef, absent: History['absent']): Effect.Effect<History, Failure> =>
    Effect.map(
      fileOf(canvas).update(before => Effect.succeed({ ...before, absent, renamedTo: undefined })),
      ({ value }) => value,
    )

  /** A new canvas inherits neither the values of a deleted one, nor the commands that it was allowed, nor its pin and picture. */
  const setValuesAside = ({ workspace, id }: CanvasRef): Effect.Effect<void, Failure> =>
    Effect.zipRight(
      stores
        .file(ALLOWED, canvasKey(workspace, id))
        .update(before => Effect.succeed(before.calls.length > 0 ? ALLOWED.empty : before)),
      states.setAside({ workspace, canvas: id }),
    ).pipe(Effect.zipRight(records.unlist({ workspace, id })))

  /** Modules with no entry are not a canvas, so no version is made of them. */
  const onEntryMissing = (canvas: CanvasRef): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const kept = yield* history(canvas)
      if (kept.versions.length === 0 || kept.absent) return kept
      if (yield* Effect.delay(hasEntry(canvas.workspace, canvas.id), SAVE_GAP)) return kept
      const id = yield* findNewId(records, canvas, kept)
      if (id === undefined) return yield* markAbsent(canvas, 'deleted')
      yield* records.move(canvas, { ...canvas, id }, { withAllowed: false })
      return yield* history(canvas)
    })

  /** An entry that comes back as it once was, by Restore or by git, is the same canvas. Any other is new or renamed. */
  const onEntryFound = (canvas: CanvasRef, files: Files, mayBeRenamed: boolean): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const kept = yield* history(canvas)
      const entry = entryOf(canvas.id)
      const isSame = kept.absent !== undefined && hasText(kept, entry, files[entry]!)
      const isNewName = kept.absent ? !isSame : kept.versions.length === 0
      const oldId = mayBeRenamed && isNewName ? yield* findOldId(records, canvas) : undefined
      if (oldId !== undefined) yield* records.move({ ...canvas, id: oldId }, canvas, { withAllowed: false })
      else if (kept.absent === 'deleted' && !isSame) yield* setValuesAside(canvas)
      // The write of the new canvas never landed.
      if (kept.absent === 'replacing' && isSame)
        yield* Effect.ignoreLogged(states.restore({ workspace: canvas.workspace, canvas: canvas.id }))
      if (kept.absent) yield* markAbsent(canvas, undefined)
      return yield* keep(canvas, files)
    })

  const beforeWrite = (canvas: CanvasRef): Effect.Effect<void, Failure> =>
    Effect.gen(function* () {
      if (yield* hasEntry(canvas.workspace, canvas.id)) return
      if ((yield* onEntryMissing(canvas)).absent !== 'deleted') return
      yield* setValuesAside(canvas)
      yield* markAbsent(canvas, 'replacing')
    })

  const look = (canvas: CanvasRef, { mayBeRenamed } = { mayBeRenamed: true }): Effect.Effect<CanvasDisk> =>
    Effect.gen(function* () {
      if (stamps.size >= MOST_STAMPS) stamps.clear()
      stamps.set(keyOf(canvas), yield* stampCanvas(canvas.workspace, canvas.id))
      const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
      const kept = entryOf(canvas.id) in files ? onEntryFound(canvas, files, mayBeRenamed) : onEntryMissing(canvas)
      // A canvas still works when its versions cannot be written.
      const { versions, renamedTo } = yield* kept.pipe(
        Effect.tapError(error => Effect.logWarning(`dsh-live-ui: a version of ${canvas.id} was not kept. ${error.message}`)),
        Effect.orElseSucceed(() => VERSIONS.empty),
      )
      return { files, versions: versions.map(({ number, at }) => ({ number, at })), ...(renamedTo && { renamedTo }) }
    }).pipe(Effect.catchAll(({ message }) => Effect.succeed({ files: {}, versions: [], problem: message })))

  return Canvases.of({
    look: canvas => withLock(canvas.workspace, look(canvas)),
    refresh: canvas =>
      withLock(
        canvas.workspace,
        Effect.flatMap(stampCanvas(canvas.workspace, canvas.id), stamp =>
          stamp === stamps.get(keyOf(canvas)) ? Effect.succeed(false) : Effect.as(look(canvas), true),
        ),
      ),
    beforeWrite: canvas => withLock(canvas.workspace, Effect.ignoreLogged(beforeWrite(canvas))),
    history,
    records,
    exclusively: (workspace, work) => withLock(workspace, Effect.uninterruptible(work(id => look({ workspace, id })))),
    change: (canvas, write) =>
      withLock(
        canvas.workspace,
        Effect.gen(function* () {
          const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
          if (Object.keys(files).length > 0) yield* keep(canvas, files)
          yield* Effect.ensuring(write(files), look(canvas, { mayBeRenamed: false }))
        }).pipe(Effect.uninterruptible),
      ),
  })
})

export const layer: Layer.Layer<Canvases, never, Stores | StateFiles> = Layer.scoped(Canvases, make)
