// Canvases as they are on disk. Whoever looks at one through this service also keeps what it finds as a version.
import * as Clock from 'effect/Clock'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type { CanvasDisk } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { type StoreFile, Stores } from '../stores/Stores.ts'
import { createTurns } from '../stores/turns.ts'
import { type Files, readCanvasFiles, stampCanvas } from './disk.ts'
import { type History, VERSIONS, withVersion } from './history.ts'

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
    readonly history: (canvas: CanvasRef) => Effect.Effect<History, Failure>
    /** Runs `write` on the files as they are, once those are kept. Nobody looks until it is done, so it makes one version. */
    readonly change: (canvas: CanvasRef, write: (files: Files) => Effect.Effect<void, Failure>) => Effect.Effect<void, Failure>
  }
>() {}

const MOST_STAMPS = 2000

const keyOf = ({ workspace, id }: CanvasRef): string => `${id} ${workspace}`

const make = Effect.gen(function* () {
  const stores = yield* Stores
  const inTurn = createTurns()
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

  const look = (canvas: CanvasRef): Effect.Effect<CanvasDisk> =>
    Effect.gen(function* () {
      if (stamps.size >= MOST_STAMPS) stamps.clear()
      stamps.set(keyOf(canvas), yield* stampCanvas(canvas.workspace, canvas.id))
      const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
      // Modules with no entry are not yet a canvas, so a look makes no version of them.
      const kept = entryOf(canvas.id) in files ? keep(canvas, files) : history(canvas)
      // A canvas still works when its versions cannot be written.
      const { versions } = yield* kept.pipe(
        Effect.tapError(error => Effect.logWarning(`dsh-live-ui: a version of ${canvas.id} was not kept. ${error.message}`)),
        Effect.orElseSucceed(() => VERSIONS.empty),
      )
      return { files, versions: versions.map(({ number, at }) => ({ number, at })) }
    }).pipe(Effect.catchAll(({ message }) => Effect.succeed({ files: {}, versions: [], problem: message })))

  return Canvases.of({
    look: canvas => inTurn(keyOf(canvas), look(canvas)),
    refresh: canvas =>
      inTurn(
        keyOf(canvas),
        Effect.flatMap(stampCanvas(canvas.workspace, canvas.id), stamp =>
          stamp === stamps.get(keyOf(canvas)) ? Effect.succeed(false) : Effect.as(look(canvas), true),
        ),
      ),
    history,
    change: (canvas, write) =>
      inTurn(
        keyOf(canvas),
        Effect.gen(function* () {
          const files = yield* readCanvasFiles(canvas.workspace, canvas.id)
          if (Object.keys(files).length > 0) yield* keep(canvas, files)
          yield* Effect.ensuring(write(files), look(canvas))
        }).pipe(Effect.uninterruptible),
      ),
  })
})

export const layer: Layer.Layer<Canvases, never, Stores> = Layer.effect(Canvases, make)
