import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { ClearDeletedChats, ReadStorage } from '../../../src/contract/calls/storage.ts'
import { surveyChats } from '../../../src/layers/cordis/host/surveyChats.ts'
import { fakeSessions } from '../../../src/layers/fake/chats.ts'
import { fakeHost } from '../../../src/layers/fake/profiles.ts'
import { VERSIONS, withVersion } from '../../../src/node/canvas/history.ts'
import { ALLOWED } from '../../../src/node/capabilities/remembered.ts'
import { features as STATE } from '../../../src/node/state/features.ts'
import { StateFiles } from '../../../src/node/state/StateFiles.ts'
import { features as STORAGE } from '../../../src/node/storage/features.ts'
import { feature as STORES, Stores } from '../../../src/node/stores/Stores.ts'
import { ChatError, Sessions } from '../../../src/services/host/Sessions.ts'
import { fakeNode } from '../../support/fakeNode.ts'

/** A home with a chat that is there, one that is deleted, a canvas, a damaged file and a backup. */
const filled = Effect.gen(function* () {
  const host = yield* fakeNode([STORES, ...STATE, ...STORAGE])
  const { home, workspace, chat } = host
  const [states, stores] = [host.graph.find(StateFiles)!, host.graph.find(Stores)!]
  for (const owner of [{ chat }, { chat: 'gone' }, { workspace, canvas: '计划' }])
    yield* states.write(owner, [['k', 'v'.repeat(5000)]])
  yield* states.setAside({ chat: 'gone' })
  yield* states.write({ chat: 'gone' }, [['later', '1']])
  yield* stores.file(ALLOWED, 'card gone 1/1/card/0').update(() => Effect.succeed({ calls: [] }))
  yield* stores.file(VERSIONS, `计划 ${workspace}`).update(before => Effect.succeed(withVersion(before, { a: 'b' }, 1)))
  writeFileSync(join(home, 'state', `${'0'.repeat(32)}.json`), 'damaged')
  mkdirSync(join(home, 'backups/web'), { recursive: true })
  writeFileSync(join(home, 'backups/web/package.json'), '{}')
  const { call } = yield* host.openPage
  const sizes = () =>
    readdirSync(home, { recursive: true, encoding: 'utf8' })
      .map(path => statSync(join(home, path)))
      .reduce((sum, info) => sum + (info.isFile() ? info.size : 0), 0)
  return {
    ...host,
    states,
    sizes,
    read: Effect.promise(() => call(ReadStorage, {})),
    clear: (...chats: string[]) => Effect.promise(() => call(ClearDeletedChats, { chats })),
  }
})

it.scopedLive('accounts for every byte, by its owner, and removes nothing', () =>
  Effect.gen(function* () {
    const t = yield* filled
    const before = t.sizes()
    const { bytes, chats, canvases, others } = yield* t.read
    expect([bytes, t.sizes()]).toEqual([before, before])
    expect(chats.map(({ id, status, setAside }) => [id, status, setAside.length])).toEqual([
      ['gone', 'deleted', 1],
      [t.chat, 'kept', 0],
    ])
    expect(canvases).toMatchObject([{ id: '计划', workspace: t.workspace, onDisk: false }])
    expect(canvases[0]!.values).toBeGreaterThan(5000)
    expect(canvases[0]!.versions).toBe(canvases[0]!.bytes - canvases[0]!.values)
    expect(others.map(other => [other.name, other.bytes])).toEqual([
      ['state', 7],
      ['backups', 2],
    ])
  }),
)

it.scopedLive('lists no canvas under the name that it had before a rename', () =>
  Effect.gen(function* () {
    const t = yield* filled
    const left = { ...VERSIONS.empty, absent: 'deleted', renamedTo: '计划' } as const
    yield* t.graph
      .find(Stores)!
      .file(VERSIONS, `plan ${t.workspace}`)
      .update(() => Effect.succeed(left))
    const { bytes, canvases, others } = yield* t.read
    expect([bytes, canvases.map(({ id }) => id), others[0]!.name]).toEqual([t.sizes(), ['计划'], 'names'])
  }),
)

it.scopedLive('clears only the deleted chats that it is asked to, after their branches have their copy', () =>
  Effect.gen(function* () {
    const t = yield* filled
    const before = yield* t.read
    expect(yield* t.clear(t.chat)).toEqual({ chats: 0, bytes: 0 })
    t.chats.set('branch', { ...t.chats.get(t.chat)!, branchOf: 'gone' })
    expect(yield* t.clear('gone', t.chat)).toEqual({ chats: 1, bytes: before.chats[0]!.bytes })
    const after = yield* t.read
    expect([after.chats.map(({ id }) => id), after.canvases, after.others]).toEqual([
      [t.chat, 'branch'],
      before.canvases,
      before.others,
    ])
    expect(yield* t.states.read({ chat: 'branch' })).toEqual([['later', '1']])
  }),
)

it.scopedLive('clears nothing when the host cannot list its chats', () =>
  Effect.gen(function* () {
    const t = yield* filled
    const survey = () => new ChatError({ code: 'CHAT_UNREADABLE', message: 'Broken.', denied: false })
    yield* t.offer(Sessions, Layer.succeed(Sessions, { ...fakeSessions(t.chats), survey }))
    const before = t.sizes()
    expect((yield* t.read).chats.map(({ status }) => status)).toEqual(['unknown', 'unknown'])
    expect([yield* t.clear('gone'), t.sizes()]).toEqual([{ chats: 0, bytes: 0 }, before])
  }),
)

it.scopedLive('a chat counts as deleted only when its log is known to be gone', () =>
  Effect.gen(function* () {
    const { workspace: root } = yield* fakeHost()
    mkdirSync(join(root, 'project/damaged'), { recursive: true })
    const sessionQuery = { listSessions: async () => [{ header: { id: 'listed' } }], readTitleSnapshots: async () => [{}] }
    const statuses = (sessionPersistence?: object) =>
      Effect.map(
        surveyChats({ get: name => ({ sessionQuery, sessionPersistence })[name] }, ['listed', 'damaged', 'odd id', 'gone']),
        found => Array.from(found.values(), ({ status }) => status).join(),
      )
    expect(yield* statuses({ root })).toBe('kept,unknown,unknown,deleted')
    for (const persistence of [undefined, {}, { root: join(root, 'unmounted') }])
      expect(yield* statuses(persistence)).toBe('kept,unknown,unknown,unknown')
  }),
)
