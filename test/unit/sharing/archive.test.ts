import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import { describe, expect, it } from 'vitest'
import { LIMITS } from '../../../src/contract/limits.ts'
import { packCanvas, unpackCanvas } from '../../../src/node/sharing/archive.ts'
import { reachOf } from '../../../src/node/sharing/reach.ts'
import { canvasEntries, type RawEntry, rawZip } from '../../support/zips.ts'

const FILES = { 'café.ui4a.tsx': 'import "./café/Été"\r\n', 'café/Été.tsx': '// 夏', 'café/deep/canvas.json': '{}' }
const BUNDLE = { id: 'café', files: FILES, values: [] }
const ENTRIES = canvasEntries('café', FILES)

const unpack = (bytes: Uint8Array) => Effect.runPromise(unpackCanvas(bytes))
const refusal = (bytes: Uint8Array, sha256?: string) => Effect.runPromise(Effect.flip(unpackCanvas(bytes, sha256)))
const renamed = (rename: (name: string) => string | Buffer, entries = ENTRIES) =>
  entries.map(entry => ({ ...entry, name: rename(entry.name) }))

describe('a shared canvas', () => {
  it('comes back as it went, and packs to the same bytes each time', async () => {
    const bundle = { ...BUNDLE, values: [['__proto__', '"\ud83d"'] as const] }
    const { name, bytes, sha256 } = await Effect.runPromise(packCanvas(bundle))
    expect(name).toBe('café.ui4a.zip')
    expect(await unpack(bytes)).toEqual({ bundle, sha256, leftOut: [] })
    expect((await Effect.runPromise(packCanvas(bundle))).sha256).toBe(sha256)
  })

  it('imports even when its values would pack past the ratio', async () => {
    const bundle = { ...BUNDLE, values: [['grid', '0'.repeat(4_000_000)] as const] }
    const { bytes } = await Effect.runPromise(packCanvas(bundle))
    expect((await unpack(bytes)).bundle.values[0]![1]).toHaveLength(4_000_000)
  })

  it('opens in format 1', async () => {
    const { bundle } = await unpack(readFileSync('test/fixtures/shared/format-1.ui4a.zip'))
    expect(bundle.id).toBe('tally')
    expect(Object.keys(bundle.files)).toEqual(['tally.ui4a.tsx', 'tally/Count.tsx'])
    expect(bundle.values).toEqual([['count', '7']])
  })
})

describe('a ZIP that was remade', () => {
  it.each<[string, RawEntry[]]>([
    [
      'by macOS',
      [
        { name: 'my canvas/', unixMode: 0o40755 },
        { name: 'my canvas/.DS_Store', data: randomBytes(40) },
        ...renamed(name => `my canvas/${name}`.normalize('NFD')),
        ...renamed(name => `__MACOSX/my canvas/${name}`.replace(/[^/]*$/, '._$&')),
      ],
    ],
    ['by PowerShell', [{ name: 'a\\café\\' }, { name: 'a\\Thumbs.db' }, ...renamed(name => `a/${name}`.replaceAll('/', '\\'))]],
    ['by a Western Windows', renamed(name => Buffer.from(name.replaceAll('é', '\x82').replaceAll('É', '\x90'), 'latin1'))],
    ['by tar, in two folders', renamed(name => `./a/b/${name}`)],
    ['after Notepad added byte order marks', ENTRIES.map(({ name, data }) => ({ name, data: `\ufeff${data}` }))],
  ])('%s imports the same', async (_, entries) => {
    expect(await unpack(rawZip(entries))).toMatchObject({ bundle: BUNDLE, leftOut: [] })
  })

  it.each([
    ['Chinese', '背单词', 'b1b3b5a5b4ca'],
    ['Japanese', '表', '955c'],
  ])('by a %s Windows imports the same', async (_, id, hex) => {
    const files = { [`${id}.ui4a.tsx`]: 'entry', [`${id}/${id}.ts`]: 'module' }
    const encode = (name: string) =>
      Buffer.from(`${id}/${name}`.replaceAll(id, Buffer.from(hex, 'hex').toString('latin1')), 'latin1')
    expect((await unpack(rawZip(renamed(encode, canvasEntries(id, files))))).bundle).toEqual({ id, files, values: [] })
  })

  it('keeps a module that was added, and names the files that it leaves out', async () => {
    const added = ['café/new.ts', 'README.md', 'café/run.sh', 'other.ui4a.tsx'].map(name => ({ name, data: 'x' }))
    const { bundle, leftOut } = await unpack(rawZip([...ENTRIES, ...added]))
    expect(bundle.files).toEqual({ ...FILES, 'café/new.ts': 'x' })
    expect(leftOut).toEqual(['README.md', 'café/run.sh', 'other.ui4a.tsx'])
  })
})

describe('a ZIP is refused', () => {
  const many = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `café/${index}.ts` }))
  const manifest = (changes: object) => [
    { name: 'canvas.json', data: JSON.stringify({ ...JSON.parse(ENTRIES[0]!.data), ...changes }) },
    ...ENTRIES.slice(1),
  ]

  it.each<[RawEntry[], string]>([
    ...['../x.ts', 'café/../../x.ts', 'café\\..\\..\\x.ts', '/x.ts', '\\x.ts', 'C:x.ts', '__MACOSX/../../x'].map(
      (name): [RawEntry[], string] => [[{ name }], 'leads out of its folder'],
    ),
    [[{ name: 'café/link.ts', data: 'Été.tsx', unixMode: 0o120777 }], '"café/link.ts" is a link'],
    [[{ name: 'café/a.ts', flags: 1 }], 'has a password'],
    [[{ name: 'café/Été.tsx' }], 'twice'],
    [[{ name: 'café/ÉTÉ.tsx' }], 'the same file on Windows or macOS'],
    [[{ name: 'café/Été.tsx/a.ts' }], 'both a file and a folder'],
    [[{ name: 'café/\u202est.ts' }], 'cannot be a file of the canvas'],
    [[{ name: 'café/a.ts', data: Buffer.from([0xb1, 0xb3]) }], 'is not UTF-8'],
    [[{ name: 'café/a.ts', data: 'abc', crc: 1 }], '"café/a.ts" cannot be unpacked'],
    [[{ name: 'café/a.ts', data: Buffer.alloc(20_000_000), size: 10 }], '"café/a.ts" cannot be unpacked'],
    [[{ name: 'padding', size: LIMITS.zipBytes }], 'unpacks to more than the limit of 16 MB'],
    [[{ name: 'padding', data: Buffer.alloc(3_000_000) }], 'more than 100 times its size'],
    [[{ name: 'café/big.ts', data: 'x'.repeat(LIMITS.sourceBytes) }], 'The largest is café/big.ts'],
    [[{ name: 'values.json', data: '{"a":1}' }], 'values.json cannot be read'],
    [[{ name: 'values.json', data: JSON.stringify([['a', randomBytes(3_000_000).toString('hex')]]) }], 'limit of 5 MB'],
    [many(LIMITS.canvasFiles), 'more than 500 files and folders'],
    [many(LIMITS.zipEntries), 'limit of 2000 entries'],
  ])('for what it adds, case %#', async (added, message) => {
    expect((await refusal(rawZip([...ENTRIES, ...added]))).message).toContain(message)
  })

  it.each<[string, Uint8Array]>([
    ['not a ZIP file', Buffer.alloc(0)],
    ['cut short', rawZip(ENTRIES).subarray(0, 300)],
    ['takes more than the limit of 16 MB', Buffer.alloc(LIMITS.zipBytes + 1)],
    ['has no canvas.json', rawZip(ENTRIES.slice(1, 3))],
    ['lists "café/Été.tsx"', rawZip(ENTRIES.filter((_, index) => index !== 2))],
    ['more than one canvas', rawZip([...renamed(name => `a/${name}`), ...renamed(name => `b/${name}`)])],
    ['format version 2. Update', rawZip(manifest({ version: 2, files: 'changed' }))],
    ['"../up" is no canvas id', rawZip(manifest({ id: '../up', files: [] }))],
    ['"other.ui4a.tsx", is missing', rawZip(manifest({ id: 'other', files: [] }))],
  ])('as: %s', async (message, bytes) => {
    expect((await refusal(bytes)).message).toContain(message)
  })

  it('unopened, when its SHA-256 is another', async () => {
    expect((await refusal(Buffer.from('no ZIP'), '0'.repeat(64))).code).toBe('SHA256_MISMATCH')
  })

  it('or gives the same texts, whichever byte is damaged', async () => {
    const sound = rawZip(ENTRIES)
    let seed = 17
    const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below
    for (let round = 0; round < 150; round++) {
      const bytes = Buffer.from(sound)
      bytes[random(bytes.length)]! ^= 1 << random(8)
      const result = await Effect.runPromise(Effect.either(unpackCanvas(bytes)))
      if (Either.isRight(result)) expect(result.right.bundle).toEqual(BUNDLE)
      else expect(result.left.code).toMatch(/ZIP/)
    }
  })
})

it('what a canvas can reach is read from every file, however it is imported', () => {
  const files = {
    'a.ui4a.tsx': `import { readFile as read } from "$dsh/fs"
      import { search } from "$dsh/web"
      import { Stat } from "$dsh/ui"
      import { LineChart } from "recharts"
      import pad from "left-pad"
      import { callTool } from "./a/tools"
      // import { streamText } from "$dsh/ai"
      export default () => <svg xmlns="http://www.w3.org/2000/svg" onClick={() => import("$dsh/exec")}>
        {[read, Stat, LineChart, pad, callTool, "https://example.com/a?b"]}</svg>`,
    'a/tools.ts': 'export { callTool } from "$dsh/tools"\nexport * from "$dsh/acme"',
    'a/broken.tsx': 'export const = <',
  }
  const offered = [
    { module: '$dsh/fs' },
    { module: '$dsh/exec', setting: { key: 'exec', value: 'allow' } },
    { module: '$dsh/tools', state: 'off' as const },
  ]
  expect(reachOf(files, offered)).toEqual({
    capabilities: [
      { module: '$dsh/fs', names: ['readFile'] },
      { module: '$dsh/exec', names: ['*'], here: 'unasked' },
      { module: '$dsh/tools', names: ['callTool'], here: 'off' },
      { module: '$dsh/acme', names: ['*'], here: 'off' },
    ],
    packages: ['left-pad'],
    origins: ['https://example.com'],
    unread: ['a/broken.tsx'],
  })
})
