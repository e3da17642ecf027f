// All that the plugin's home keeps about a canvas, moved, copied or removed as one: values, versions, allowed commands,
// pictures, pin and last use. Each store is written under the new key before it goes from the old, so a crash loses nothing.
import * as Effect from 'effect/Effect'
import type { Failure } from '../../contract/errors.ts'
import { ALLOWED, canvasKey } from '../capabilities/remembered.ts'
import { StateFiles, type StateOwner } from '../state/StateFiles.ts'
import { type StoreFile, Stores } from '../stores/Stores.ts'
import type { CanvasRef } from './Canvases.ts'
import { CATALOG, type Catalog, PICTURES, usageOf, withoutUsage, withUsage } from './catalog.ts'
import { isIdTaken } from './disk.ts'
import { type History, joinHistories, retargetHistory, VERSIONS } from './history.ts'

type Done = Effect.Effect<void, Failure>

export interface Records {
  readonly versions: (canvas: CanvasRef) => StoreFile<History>
  readonly pictures: (canvas: CanvasRef) => StoreFile<typeof PICTURES.empty>
  readonly catalog: (workspace: string) => StoreFile<Catalog>
  readonly changeCatalog: (workspace: string, change: (catalog: Catalog) => Catalog) => Done
  /** Every canvas that has or had versions, in any workspace. */
  readonly known: Effect.Effect<CanvasRef[], Failure>
  /** Whether it has values or versions. */
  readonly exist: (canvas: CanvasRef) => Effect.Effect<boolean>
  /** For a new canvas: a file has its name, or the values, versions or allowed commands of a deleted one are kept under it. */
  readonly isTaken: (canvas: CanvasRef) => Effect.Effect<boolean, Failure>
  /** Copies values, versions and pictures. Values that `to` had are set aside, and its versions are kept too. */
  readonly copy: (from: CanvasRef, to: CanvasRef) => Done
  /** Allowed commands follow only `withAllowed`: when the reader has said that this is the same canvas. */
  readonly move: (from: CanvasRef, to: CanvasRef, options: { readonly withAllowed: boolean }) => Done
  readonly remove: (canvas: CanvasRef) => Done
  /** Removes only what the list shows: pictures, pin and last use. */
  readonly unlist: (canvas: CanvasRef) => Done
}

/** A deleted canvas's records are kept under this id, which no canvas can have because of its dot. */
export const deletedId = (id: string, token: string): string => `${id}.${token}`
/** The id that a canvas's files go by, whether or not it is deleted. */
const ownId = ({ id }: CanvasRef): string => id.split('.')[0]!

export const keyOf = ({ workspace, id }: CanvasRef): string => `${id} ${workspace}`
const refOf = (key: string): CanvasRef => ({ id: key.slice(0, key.indexOf(' ')), workspace: key.slice(key.indexOf(' ') + 1) })
const ownerOf = ({ workspace, id }: CanvasRef): StateOwner => ({ workspace, canvas: id })

export const makeRecords: Effect.Effect<Records, never, Stores | StateFiles> = Effect.gen(function* () {
  const stores = yield* Stores
  const states = yield* StateFiles
  const versions: Records['versions'] = canvas => stores.file(VERSIONS, keyOf(canvas))
  const pictures: Records['pictures'] = canvas => stores.file(PICTURES, keyOf(canvas))
  const catalog: Records['catalog'] = workspace => stores.file(CATALOG, workspace)
  const allowed = ({ workspace, id }: CanvasRef): StoreFile<typeof ALLOWED.empty> =>
    stores.file(ALLOWED, canvasKey(workspace, id))
  const changeCatalog: Records['changeCatalog'] = (workspace, change) =>
    catalog(workspace).update(before => Effect.succeed(change(before)))

  /** With no store to copy, `to` is left without one. */
  const copyStore = <A>(from: StoreFile<A>, to: StoreFile<A>): Done =>
    Effect.flatMap(from.read, ({ revision, value }) =>
      revision === 0 ? stores.remove(to.path) : Effect.asVoid(to.update(() => Effect.succeed(value))),
    )

  const copy: Records['copy'] = (from, to) =>
    Effect.gen(function* () {
      yield* (yield* states.exists(ownerOf(from))) ? states.copy(ownerOf(from), ownerOf(to)) : states.setAside(ownerOf(to))
      const history = retargetHistory((yield* versions(from).read).value, ownId(from), ownId(to))
      // What a name had is older than the canvas that takes it. What a moved workspace has is newer than what it left behind.
      yield* versions(to).update(own =>
        Effect.succeed(from.workspace === to.workspace ? joinHistories(own, history) : joinHistories(history, own)),
      )
      yield* copyStore(pictures(from), pictures(to))
      yield* stores.remove(allowed(to).path)
    })

  const unlist: Records['unlist'] = canvas =>
    Effect.zipRight(
      stores.remove(pictures(canvas).path),
      changeCatalog(canvas.workspace, before => withoutUsage(before, canvas.id)),
    )

  const remove: Records['remove'] = canvas =>
    Effect.gen(function* () {
      yield* states.remove(ownerOf(canvas))
      for (const { path } of [versions(canvas), allowed(canvas)]) yield* stores.remove(path)
      yield* unlist(canvas)
    })

  const move: Records['move'] = (from, to, { withAllowed }) =>
    Effect.gen(function* () {
      yield* copy(from, to)
      if (withAllowed) yield* copyStore(allowed(from), allowed(to))
      const usage = usageOf((yield* catalog(from.workspace).read).value, from.id)
      if (usage) yield* changeCatalog(to.workspace, before => withUsage(before, { ...usage, id: to.id }))
      yield* Effect.ignoreLogged(leave(from, to))
    })

  /** Clears the old name. The records are safe under the new one by then, so a failure here fails no move. */
  const leave = (from: CanvasRef, to: CanvasRef): Done =>
    Effect.gen(function* () {
      yield* remove(from)
      if (from.workspace !== to.workspace || ownId(from) !== from.id) return
      // A panel that still shows the old name follows `renamedTo`. `absent` sets aside what such a panel goes on to store.
      const renamedTo = ownId(to) === to.id ? to.id : undefined
      yield* versions(from).update(() => Effect.succeed({ ...VERSIONS.empty, absent: 'deleted' as const, renamedTo }))
    })

  const known = Effect.map(stores.keys(VERSIONS), keys => keys.map(refOf))
  const exist: Records['exist'] = canvas =>
    Effect.zipWith(states.exists(ownerOf(canvas)), versions(canvas).stamp, (hasValues, stamp) => hasValues || stamp !== '')
  const isTaken: Records['isTaken'] = canvas =>
    Effect.gen(function* () {
      if ((yield* isIdTaken(canvas.workspace, canvas.id)) || (yield* states.read(ownerOf(canvas))).length > 0) return true
      return (yield* allowed(canvas).read).value.calls.length > 0 || (yield* versions(canvas).read).value.versions.length > 0
    })
  return { versions, pictures, catalog, changeCatalog, known, exist, isTaken, copy, move, remove, unlist }
})
