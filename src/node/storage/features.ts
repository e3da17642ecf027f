// Storage: says what the plugin keeps, and deletes what belongs to deleted chats when the reader asks.
import * as Effect from 'effect/Effect'
import { ClearDeletedChats, type Kept, ReadStorage, type StorageReport } from '../../contract/calls/storage.ts'
import { failed } from '../../contract/errors.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Home } from '../../services/host/Home.ts'
import { type ChatSummary, Sessions } from '../../services/host/Sessions.ts'
import { hasEntry } from '../canvas/disk.ts'
import { VERSIONS } from '../canvas/history.ts'
import { StateFiles } from '../state/StateFiles.ts'
import { Stores } from '../stores/Stores.ts'
import { Router } from '../transport/Router.ts'
import { type Item, scanHome } from './scan.ts'

const total = (items: readonly { readonly bytes: number }[]): number => items.reduce((sum, { bytes }) => sum + bytes, 0)
const chatOf = ({ owner }: Item): string | undefined => (owner && 'chat' in owner ? owner.chat : undefined)

function summarise(items: readonly Item[]): Kept {
  const inUse = (name: string): Item[] => items.filter(({ folder, isSetAside }) => folder === name && !isSetAside)
  return {
    bytes: total(items),
    values: total(inUse('state')),
    versions: total(inUse('versions')),
    pictures: total(inUse('pictures')),
    setAside: items.flatMap(({ isSetAside, path, bytes }) => (isSetAside ? [{ path, bytes }] : [])),
    written: items.reduce((latest, { written }) => Math.max(latest, written), 0),
  }
}

/** One entry for each chat, canvas and folder of unowned files, the largest first. */
function byOwner(items: readonly Item[]): { readonly first: Item; readonly kept: Kept }[] {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = JSON.stringify(item.owner ?? item.folder)
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(item)
  }
  return Array.from(groups.values(), group => ({ first: group[0]!, kept: summarise(group) })).sort(
    (a, b) => b.kept.bytes - a.kept.bytes,
  )
}

const start = Effect.gen(function* () {
  const router = yield* Router
  const sessions = yield* Sessions
  const stores = yield* Stores
  const states = yield* StateFiles
  const { folder } = yield* Home

  const scan = Effect.tryPromise({
    try: () => scanHome(folder),
    catch: error => failed('STORE_IO', `Could not read ${folder}: ${(error as Error).message}`),
  })

  /** Empty if the host cannot say, and then no chat counts as deleted. */
  const survey = (ids: readonly string[]): Effect.Effect<ReadonlyMap<string, ChatSummary>> =>
    sessions.survey ? Effect.orElseSucceed(sessions.survey(ids), () => new Map()) : Effect.succeed(new Map())

  /** A renamed or deleted canvas leaves a store with no versions under its old name. That is no canvas to list. */
  const disownOldName = (item: Item): Effect.Effect<Item> =>
    Effect.gen(function* () {
      const { owner, path, isSetAside } = item
      if (item.folder !== VERSIONS.name || isSetAside || !owner || 'chat' in owner) return item
      if (yield* hasEntry(owner.workspace, owner.canvas)) return item
      const { value } = yield* stores.at(VERSIONS, path).read
      return value.absent && value.versions.length === 0 ? { ...item, folder: 'names', owner: undefined } : item
    }).pipe(Effect.orElseSucceed(() => item))

  yield* router.serve(ReadStorage, () =>
    Effect.gen(function* () {
      const items = yield* Effect.forEach(yield* scan, disownOldName)
      const known = yield* survey([...new Set(items.flatMap(item => chatOf(item) ?? []))])
      const chats: StorageReport['chats'][number][] = []
      const canvases: StorageReport['canvases'][number][] = []
      const others: StorageReport['others'][number][] = []
      for (const { first, kept } of byOwner(items)) {
        const { owner } = first
        if (!owner) others.push({ ...kept, name: first.folder })
        else if ('chat' in owner) {
          const { title, status = 'unknown' } = known.get(owner.chat) ?? {}
          chats.push({ ...kept, id: owner.chat, title, status })
        } else {
          const { canvas: id, workspace } = owner
          canvases.push({ ...kept, id, workspace, onDisk: yield* hasEntry(workspace, id) })
        }
      }
      return { folder, bytes: total(items), chats, canvases, others }
    }),
  )

  yield* router.serve(ClearDeletedChats, ({ chats }) =>
    Effect.gen(function* () {
      const items = yield* scan
      const cleared = { chats: 0, bytes: 0 }
      // The host is asked again, since a chat may have come back while the reader was deciding.
      for (const [chat, { status, branches }] of yield* survey(chats)) {
        const own = items.filter(item => chatOf(item) === chat)
        if (status !== 'deleted' || own.length === 0) continue
        // A branch that was never opened with the plugin on has not taken its copy of the values yet.
        for (const branch of branches) yield* states.copy({ chat }, { chat: branch }, { ifMissing: true })
        for (const { path } of own) yield* stores.remove(path)
        cleared.chats++
        cleared.bytes += total(own)
      }
      return cleared
    }),
  )
})

export const features: readonly Feature[] = [
  feature({ name: 'storage', needs: [Router, Home, Sessions, Stores, StateFiles], start }),
]
