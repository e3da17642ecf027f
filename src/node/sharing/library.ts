// The personal library: cards and canvases that the reader keeps in the plugin's home, one store for each.
import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import * as Clock from 'effect/Clock'
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import type { Bundle, LibraryItem } from '../../contract/calls/sharing.ts'
import { FilesSchema } from '../../contract/calls/source.ts'
import { entryOf } from '../../contract/canvas.ts'
import { failed, type Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { titleOf } from '../canvas/naming.ts'
import type { Listed } from '../stores/folder.ts'
import { type Format, Stores } from '../stores/Stores.ts'
import { checkBundle, quoted } from './bundle.ts'

const Kept = Schema.Struct({ id: Schema.String, addedAt: Schema.Number, files: FilesSchema })

export const LIBRARY: Format<typeof Kept.Type | null> = {
  name: 'library',
  version: 1,
  schema: Schema.NullOr(Kept),
  empty: null,
}

const keyOf = ({ path }: Listed): string => basename(path, '.json')

const listFiles: Effect.Effect<Listed[], Failure, Stores> = Effect.flatMap(Stores, stores =>
  Effect.map(stores.list(LIBRARY), all => all.filter(({ isSetAside }) => !isSetAside)),
)

const pathOf = (key: string): Effect.Effect<string, Failure, Stores> =>
  Effect.flatMap(listFiles, all => {
    const found = all.find(file => keyOf(file) === key)
    return found ? Effect.succeed(found.path) : failed('LIBRARY_ITEM_NOT_FOUND', `The library has no item ${quoted(key)}.`)
  })

/** The one added last comes first. */
export const listLibrary: Effect.Effect<LibraryItem[], Failure, Stores> = Effect.gen(function* () {
  const stores = yield* Stores
  const describe = (file: Listed): Effect.Effect<LibraryItem> =>
    Effect.gen(function* () {
      const item = { key: keyOf(file), path: file.path, addedAt: file.written }
      const { value } = yield* Effect.orElseSucceed(stores.at(LIBRARY, file.path).read, () => ({ value: null }))
      if (!value) return item
      const { id, addedAt, files } = value
      return {
        ...item,
        addedAt,
        canvas: { id, title: titleOf(files[entryOf(id)] ?? '') || id, files: Object.keys(files).length },
      }
    })
  const items = yield* Effect.forEach(yield* listFiles, describe, { concurrency: 8 })
  return items.sort((a, b) => b.addedAt - a.addedAt)
})

/** Keeps the source, never the values. An item is named after its files, so none replaces another. False if it was there. */
export const addToLibrary = (bundle: Bundle): Effect.Effect<boolean, Failure, Stores> =>
  Effect.gen(function* () {
    const { id, files } = yield* checkBundle({ ...bundle, values: [] })
    const sorted = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))
    const file = (yield* Stores).file(LIBRARY, createHash('sha256').update(JSON.stringify(sorted)).digest('hex'))
    if ((yield* file.read).value) return false
    if ((yield* listFiles).length >= LIMITS.libraryItems)
      return yield* failed('LIBRARY_FULL', `The library holds ${LIMITS.libraryItems} items, the limit. Remove one first.`)
    const addedAt = yield* Clock.currentTimeMillis
    yield* file.update(kept => Effect.succeed(kept ?? { id, addedAt, files }))
    return true
  })

export const readFromLibrary = (key: string): Effect.Effect<Bundle, Failure, Stores> =>
  Effect.gen(function* () {
    const path = yield* pathOf(key)
    const { value } = yield* (yield* Stores).at(LIBRARY, path).read
    if (value) return { id: value.id, files: value.files, values: [] }
    return yield* failed('STORE_DAMAGED', `${path} is damaged, or was written by a later version of dsh-live-ui.`)
  })

export const removeFromLibrary = (key: string): Effect.Effect<void, Failure, Stores> =>
  Effect.flatMap(Effect.zip(Stores, pathOf(key)), ([stores, path]) => stores.remove(path))
