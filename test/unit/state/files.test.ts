import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as NodeFileSystem from '@effect/platform-node/NodeFileSystem'
import { FileSystem } from '@effect/platform/FileSystem'
import { describe, expect, it } from '@effect/vitest'
import * as Context from 'effect/Context'
import * as Deferred from 'effect/Deferred'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as Logger from 'effect/Logger'
import type { StatePiece } from '../../../src/contract/calls/state.ts'
import * as StateFiles from '../../../src/node/state/StateFiles.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { Home } from '../../../src/services/host/Home.ts'
import { hash } from '../../../src/utils/hash.ts'

const CHAT = { chat: 'c' }
const CANVAS = { workspace: '/my work', canvas: '背单词' }
const LONG = `${'long '.repeat(2000)}\ud83d`

const open = Effect.gen(function* () {
  yield* Layer.build(Logger.remove(Logger.defaultLogger))
  const folder = yield* Effect.flatMap(FileSystem, fs => fs.makeTempDirectoryScoped())
  const layer = StateFiles.layer.pipe(Layer.provide(Stores.layer), Layer.provide(Layer.succeed(Home, { folder })))
  const files = Context.get(yield* Layer.build(layer), StateFiles.StateFiles)
  yield* files.write(CHAT, Object.entries({ first: '1', long: LONG, last: '3' }), { card: 'one' })
  const { path } = (yield* files.list)[0]!
  return {
    files,
    path,
    state: join(folder, 'state'),
    values: (owner: StateFiles.StateOwner = CHAT) => Effect.map(files.read(owner), Object.fromEntries),
    /** What a page that opens now is told. */
    piece: Effect.gen(function* () {
      const first = yield* Deferred.make<StatePiece>()
      return yield* Effect.raceFirst(
        files.watch(CHAT, piece => Deferred.unsafeDone(first, Effect.succeed(piece))),
        first,
      )
    }),
  }
}).pipe(Effect.provide(NodeFileSystem.layer))

describe('a store of state', () => {
  it.scopedLive('leaves a long value alone when another changes, and keeps no part that it does not use', () =>
    Effect.gen(function* () {
      const { files, path, values, piece } = yield* open
      const parts = readdirSync(`${path}.parts`)
      yield* files.write(CHAT, [['first', '2']], { card: 'two' })
      expect([readdirSync(`${path}.parts`), statSync(path).size < 500]).toEqual([parts, true])
      expect(yield* values()).toEqual({ first: '2', long: LONG, last: '3' })
      expect((yield* piece).writers).toContainEqual(['first', ['one', 'two']])
      yield* files.write(CHAT, [['long', 'short']])
      expect(readdirSync(`${path}.parts`)).toEqual([])
    }),
  )

  it.scopedLive('writes nothing if a key is not as expected, and says what it holds', () =>
    Effect.gen(function* () {
      const { files, values } = yield* open
      const expected = Object.entries({ first: hash('1'), long: null, none: hash('x') })
      const { conflicts } = yield* files.write(CHAT, [['first', '2']], { expected })
      expect([Object.fromEntries(conflicts!), (yield* values()).first]).toEqual([{ long: LONG, none: null }, '1'])
    }),
  )

  it.scopedLive('is listed, copied, moved and removed with its parts', () =>
    Effect.gen(function* () {
      const { files, values, state } = yield* open
      const all = yield* values()
      yield* files.write(CANVAS, [['own', '1']])
      yield* files.copy(CHAT, { chat: 'copy' })
      yield* files.move(CHAT, CANVAS)
      expect([yield* values(), yield* values({ chat: 'copy' }), yield* values(CANVAS)]).toEqual([{}, all, all])
      const listed = yield* files.list
      expect(listed.map(({ owner, isSetAside, bytes }) => [owner, isSetAside, bytes > LONG.length])).toEqual(
        expect.arrayContaining([
          [{ chat: 'copy' }, false, true],
          [CANVAS, false, true],
          [CANVAS, true, false],
        ]),
      )
      yield* files.restore(CANVAS, listed.find(({ isSetAside }) => isSetAside)!.path)
      expect(yield* values(CANVAS)).toEqual({ ...all, own: '1' })
      yield* Effect.forEach(listed, ({ path }) => files.remove(path))
      expect(readdirSync(state)).toEqual(['.writing'])
    }),
  )
})

describe('a damaged store', () => {
  it.scopedLive('is read from its backup, says so until dismissed, and is kept', () =>
    Effect.gen(function* () {
      const { files, path, values, piece } = yield* open
      writeFileSync(path, 'garbage')
      expect([(yield* piece).setAside, readFileSync(path, 'utf8')]).toEqual([{ why: 'recovered', path }, 'garbage'])
      yield* files.write(CHAT, [['first', '2']], { expected: [['first', hash('1')]] })
      expect(yield* values()).toEqual({ first: '2', long: LONG, last: '3' })
      expect(readFileSync((yield* piece).setAside!.path, 'utf8')).toBe('garbage')
      yield* files.dismiss(CHAT)
      expect((yield* piece).setAside).toBeUndefined()
    }),
  )

  it.scopedLive('with no backup gives what is whole, and the rest once its file is mended', () =>
    Effect.gen(function* () {
      const { files, path, values, piece } = yield* open
      const whole = readFileSync(path, 'utf8')
      rmSync(`${path}.backup`)
      truncateSync(path, whole.indexOf('"3"') + 2)
      expect([yield* values(), (yield* piece).setAside?.why]).toEqual([{ first: '1', long: LONG }, 'damaged'])
      yield* files.write(CHAT, [['since', '4']])
      expect((yield* Effect.flip(files.restore(CHAT))).code).toBe('STORE_DAMAGED')
      writeFileSync((yield* piece).setAside!.path, whole)
      yield* files.restore(CHAT)
      expect([yield* values(), (yield* piece).setAside]).toEqual([{ first: '1', long: LONG, last: '3', since: '4' }, undefined])
    }),
  )

  it.scopedLive('loses only the value of a damaged part, and takes a new one for it', () =>
    Effect.gen(function* () {
      const { files, path, values, piece } = yield* open
      writeFileSync(join(`${path}.parts`, readdirSync(`${path}.parts`)[0]!), '"other"')
      expect([yield* values(), (yield* piece).setAside?.why]).toEqual([{ first: '1', last: '3' }, 'damaged'])
      yield* files.write(CHAT, [['long', LONG]], { expected: [['long', null]] })
      expect((yield* values()).long).toBe(LONG)
    }),
  )
})
