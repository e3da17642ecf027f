// What a keystroke costs the disk, through the production stores: beside a large value, and beside a small one.
import * as NodeFileSystem from '@effect/platform-node/NodeFileSystem'
import { FileSystem } from '@effect/platform/FileSystem'
import { readFileSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import * as StateFiles from '../src/node/state/StateFiles.ts'
import * as Stores from '../src/node/stores/Stores.ts'
import { Home } from '../src/services/host/Home.ts'
import { hashOrNull } from '../src/utils/conflicts.ts'
import { figure, median, repeat } from './report.ts'
import type { Measure } from './setting.ts'

const TYPED = 'The quick brown fox jumps over the lazy dog'
const CHAT = { chat: 'bench' }

/** The bytes that this process has handed to write calls, by the kernel's count. So no way of writing goes unseen. */
const bytesWritten = (): number => Number(/^wchar: (\d+)/m.exec(readFileSync('/proc/self/io', 'utf8'))![1])

/** The mean over all keystrokes, the first one included. */
const bytesPerKeystroke = (besideBytes: number): Promise<number> =>
  Effect.gen(function* () {
    const folder = yield* (yield* FileSystem).makeTempDirectoryScoped()
    const layer = StateFiles.layer.pipe(Layer.provide(Stores.layer), Layer.provide(Layer.succeed(Home, { folder })))
    return yield* Effect.gen(function* () {
      const files = yield* StateFiles.StateFiles
      yield* files.write(CHAT, [['picture', 'x'.repeat(besideBytes)]], { card: 'card' })
      const before = bytesWritten()
      for (let length = 1; length <= TYPED.length; length++) {
        const expected = [['note', hashOrNull(TYPED.slice(0, length - 1) || null)]] as const
        const { changed } = yield* files.write(CHAT, [['note', TYPED.slice(0, length)]], { card: 'card', expected })
        if (changed.length !== 1) throw new Error('A keystroke was not stored.')
      }
      return (bytesWritten() - before) / TYPED.length
    }).pipe(Effect.provide(layer))
  }).pipe(Effect.scoped, Effect.provide(NodeFileSystem.layer), Effect.runPromise)

export const keystrokeBytes: Measure = async function* ({ runs, say }) {
  if (process.platform !== 'linux') return say('Skipped: only Linux counts the bytes that a process writes.')
  const small = await repeat(runs, () => bytesPerKeystroke(45_000))
  const large = await repeat(runs, () => bytesPerKeystroke(4_500_000))
  const ratio = median(large) / median(small)
  yield {
    measure: 'Written for a keystroke beside a 4.5 MB value',
    unit: 'bytes',
    ours: large,
    baseline: { name: 'beside 45 KB', samples: small },
    result: `${figure(ratio)}×`,
    target: 'at most 2×',
    met: ratio <= 2,
  }
}
