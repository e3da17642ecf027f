import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import * as NodeFileSystem from '@effect/platform-node/NodeFileSystem'
import { FileSystem } from '@effect/platform/FileSystem'
import { describe, expect, it } from '@effect/vitest'
import * as Effect from 'effect/Effect'
import * as Logger from 'effect/Logger'
import * as Schema from 'effect/Schema'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { Home } from '../../../src/services/host/Home.ts'

const LIST: Stores.Format<readonly number[]> = { name: 'list', version: 1, schema: Schema.Array(Schema.Number), empty: [] }
const add = (n: number) => (list: readonly number[]) => Effect.succeed([...list, n])

/** Each run of `open` shares nothing with the others but the folder, as another process would. */
const home = Effect.gen(function* () {
  const folder = yield* Effect.flatMap(FileSystem, fs => fs.makeTempDirectoryScoped())
  return Stores.make.pipe(Effect.provideService(Home, { folder }), Effect.provide(NodeFileSystem.layer))
}).pipe(Effect.provide(NodeFileSystem.layer))

describe('stores', () => {
  it.scopedLive('lose no update among writers that share only the folder', () =>
    Effect.gen(function* () {
      const open = yield* home
      const files = (yield* Effect.all([open, open, open])).map(stores => stores.file(LIST, '../any key'))
      const numbers = Array.from({ length: 45 }, (_, n) => n)
      yield* Effect.forEach(numbers, n => files[n % 3]!.update(add(n)), { concurrency: 'unbounded' })
      const { revision, value } = yield* files[0]!.read
      expect(revision).toBe(45)
      expect(value.toSorted((a, b) => a - b)).toEqual(numbers)
      expect(readdirSync(join(dirname(files[0]!.path), '.writing'))).toEqual([])
    }),
  )

  it.scopedLive.each(['{"format":"list","ver', '', '{"format":"list","version":2,"revision":9,"data":[7]}'])(
    'set aside %j instead of overwriting it',
    text =>
      Effect.gen(function* () {
        const file = (yield* yield* home).file(LIST, 'k')
        mkdirSync(dirname(file.path))
        writeFileSync(file.path, text)
        expect((yield* file.read).value).toEqual([])
        expect((yield* file.update(add(1))).value).toEqual([1])
        const aside = readdirSync(dirname(file.path)).filter(name => name.includes('set-aside'))
        expect(aside.map(name => readFileSync(join(dirname(file.path), name), 'utf8'))).toEqual([text])
      }).pipe(Effect.provide(Logger.remove(Logger.defaultLogger))),
  )

  it.scopedLive('start again when a slow writer has been taken for dead', () =>
    Effect.gen(function* () {
      const open = yield* home
      const [slow, other] = (yield* Effect.all([open, open])).map(stores => stores.file(LIST, 'k'))
      const writing = join(dirname(slow!.path), '.writing')
      const overtake = yield* Effect.once(
        Effect.suspend(() => {
          for (const name of readdirSync(writing)) utimesSync(join(writing, name), 1, 1)
          return other!.update(add(1))
        }),
      )
      expect((yield* slow!.update(list => Effect.zipRight(overtake, add(2)(list)))).value).toEqual([1, 2])
    }),
  )

  it.scopedLive('clear what a crash left of a write to any store', () =>
    Effect.gen(function* () {
      const file = (yield* yield* home).file(LIST, 'k')
      const writing = join(dirname(file.path), '.writing')
      const [dead, live] = ['dead', 'live'].map(name => `${name}.json.${process.pid}.id`)
      mkdirSync(writing, { recursive: true })
      for (const name of [dead!, live!]) writeFileSync(join(writing, name), 'half')
      utimesSync(join(writing, dead!), 1, 1)
      yield* file.update(add(1))
      expect(readdirSync(writing)).toEqual([live])
    }),
  )

  it.scopedLive('prune the oldest, and nothing that was set aside', () =>
    Effect.gen(function* () {
      const stores = yield* yield* home
      const files = ['a', 'b', 'c'].map(key => stores.file(LIST, key))
      for (const [index, file] of files.entries()) {
        yield* file.update(add(1))
        utimesSync(file.path, index + 1, index + 1)
      }
      writeFileSync(`${files[0]!.path}.set-aside-1`, 'kept')
      yield* stores.prune(LIST, (yield* stores.usage(LIST)) - 1)
      const left = [`${files[0]!.path}.set-aside-1`, files[1]!.path, files[2]!.path, '.writing'].map(path => basename(path))
      expect(readdirSync(dirname(files[0]!.path)).sort()).toEqual(left.sort())
    }),
  )
})
