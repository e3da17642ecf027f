// Canvases as they are on disk. Whoever looks at one through this service also keeps what it finds as a version.
// It also notices when a new canvas takes the name of a deleted one, and sets the old one's stored values aside.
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
import { type StoreFile, Stores } from '../stores/Stores.ts'
import { type Files, hasEntry, readCanvasFiles, stampCanvas } from './disk.ts'
import { hasText, type History, VERSIONS, withVersion } from './history.ts'

export interface CanvasRef {
  readonly workspace: string
  readonly id: string
}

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
  }
>() {}

const MOST_STAMPS = 2000
/** An editor may delete a file in order to save it, so an entry must stay away this long to count as deleted. */
const SAVE_GAP = '100 millis'

const keyOf = ({ workspace, id }: CanvasRef): string => `${id} ${workspace}`

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const states = yield* StateFiles
  const withLock = yield* makeKeyedMutex
  const stamps = new Map<string, string>()
  const fileOf = (canvas: CanvasRef): StoreFile<History> => stores.file(VERSIONS, keyOf(canvas))
  const prune = yield* Effect.cachedWithTTL(Effect.ignoreLogged(stores.prune(VERSIONS, LIMITS.allVersionsBytes)), '1 minute')

  const keep = (canvas: CanvasRef, files: Files): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      const { value } = yield* fileOf(canvas).update(before => Effect.succeed(withVersion(before, files, now)))
      yield* prune
      return value
    })

  const history = (canvas: CanvasRef): Effect.Effect<History, Failure> => Effect.map(fileOf(canvas).read, ({ value }) => value)

  const markAbsent = (canvas: CanvasRef, absent: History['absent']): Effect.Effect<History, Failure> =>
    Effect.map(
      fileOf(canvas).update(before => Effect.succeed({ ...before, absent })),
      ({ value }) => value,
    )

  /** A new canvas inherits neither the values of a deleted one, nor the commands that it was allowed. */
  const setValuesAside = ({ workspace, id }: CanvasRef): Effect.Effect<void, Failure> =>
    Effect.zipRight(
      stores
        .file(ALLOWED, canvasKey(workspace, id))
        .update(before => Effect.succeed(before.calls.length > 0 ? ALLOWED.empty : before)),
      states.setAside({ workspace, canvas: id }),
    )

  /** Modules with no entry are not a canvas, so no version is made of them. */
  const onEntryMissing = (canvas: CanvasRef): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const kept = yield* history(canvas)
      if (kept.versions.length === 0 || kept.absent) return kept
      return (yield* Effect.delay(hasEntry(canvas.workspace, canvas.id), SAVE_GAP)) ? kept : yield* markAbsent(canvas, 'deleted')
    })

  /** An entry that comes back as it once was, by Restore or by git, is the same canvas. Any other is a new one. */
  const onEntryFound = (canvas: CanvasRef, files: Files): Effect.Effect<History, Failure> =>
    Effect.gen(function* () {
      const kept = yield* history(canvas)
      const entry = entryOf(canvas.id)
      const isSame = kept.absent !== undefined && hasText(kept, entry, files[entry]!)
      if (kept.absent === 'deleted' && !isSame) yield* setValuesAside(canvas)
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

  const look = (canvas: CanvasRef): Effect.Effect<CanvasDisk> =>
    Effect.gen(function* () {
      if (stamps.size >= MOST_STAMPS) stamps.clear()
      stamps.set(keyOf(canvas), yield* stampCanvas(canvas.workspace, canvas.id))
      const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
      const kept = entryOf(canvas.id) in files ? onEntryFound(canvas, files) : onEntryMissing(canvas)
      // A canvas still works when its versions cannot be written.
      const { versions } = yield* kept.pipe(
        Effect.tapError(error => Effect.logWarning(`dsh-live-ui: a version of ${canvas.id} was not kept. ${error.message}`)),
        Effect.orElseSucceed(() => VERSIONS.empty),
      )
      return { files, versions: versions.map(({ number, at }) => ({ number, at })) }
    }).pipe(Effect.catchAll(({ message }) => Effect.succeed({ files: {}, versions: [], problem: message })))

  return Canvases.of({
    look: canvas => withLock(keyOf(canvas), look(canvas)),
    refresh: canvas =>
      withLock(
        keyOf(canvas),
        Effect.flatMap(stampCanvas(canvas.workspace, canvas.id), stamp =>
          stamp === stamps.get(keyOf(canvas)) ? Effect.succeed(false) : Effect.as(look(canvas), true),
        ),
      ),
    beforeWrite: canvas => withLock(keyOf(canvas), Effect.ignoreLogged(beforeWrite(canvas))),
    history,
    change: (canvas, write) =>
      withLock(
        keyOf(canvas),
        Effect.gen(function* () {
          const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
          if (Object.keys(files).length > 0) yield* keep(canvas, files)
          yield* Effect.ensuring(write(files), look(canvas))
        }).pipe(Effect.uninterruptible),
      ),
  })
})

export const layer: Layer.Layer<Canvases, never, Stores | StateFiles> = Layer.scoped(Canvases, make)
