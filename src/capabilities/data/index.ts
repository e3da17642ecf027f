// $dsh/data: SQL over the workspace's files. The node half only hands out bytes. The engine runs in the card's sandbox.
import { open } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import { asFailure, failed, type Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { follow } from '../../services/watch/follow.ts'
import { Fs, fsError } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import { ENGINE_PARTS, type EnginePart, partPath } from '../../sql/parts.ts'
import { journalOf, type Stamp, tooLargeMessage } from '../../sql/transfer.ts'
import { type CallQueue, defineCapability, nodeCall, pageCall } from '../define.ts'
import { readable } from '../fs/access.ts'
import { declarations, teaching } from './teaching.ts'

const PIECES: CallQueue = { name: 'file reads', concurrency: LIMITS.concurrentReads }
const READ = { effect: 'read', subject: 'path', label: { en: 'Query', zh: '查询' } } as const

const path = Schema.String
const offset = Schema.NonNegativeInt
const StampSchema = Schema.Struct({ size: Schema.Number, version: Schema.String, journalSize: Schema.optional(Schema.Number) })

const mayHaveJournal = (file: string): boolean => /\.(db|db3|sqlite3?)$/i.test(file)

export const stampOf = (chat: string, file: string): Effect.Effect<Stamp, Failure, Fs | SandboxPolicy> =>
  Effect.gen(function* () {
    const fs = yield* Fs
    const info = yield* fs.stat((yield* readable(chat, file)).target)
    const hint = file.includes('*')
      ? 'A query names each file; join several with UNION ALL BY NAME.'
      : 'Paths start at the workspace.'
    if (!info) return yield* fsError('FS_NOT_FOUND', `There is no file ${JSON.stringify(file)}. ${hint}`)
    if (info.type !== 'file') return yield* fsError('FS_NOT_REGULAR_FILE', `${JSON.stringify(file)} is not a file.`)
    const journal = mayHaveJournal(file) ? yield* fs.stat((yield* readable(chat, journalOf(file))).target) : undefined
    const size = info.size ?? 0
    const total = size + (journal?.size ?? 0)
    if (total > QUERY_LIMITS.fileBytes) return yield* fsError('FS_TOO_LARGE', tooLargeMessage(file, total))
    return { size, version: `${info.version} ${journal?.version ?? ''}`, journalSize: journal?.size }
  })

const stat = nodeCall({
  ...READ,
  input: Schema.Struct({ path }),
  output: StampSchema,
  run: (input, { chat }) => stampOf(chat, input.path),
})

const read = nodeCall({
  ...READ,
  queue: PIECES,
  input: Schema.Struct({ path, offset }),
  output: Schema.Uint8ArrayFromSelf,
  run: (input, { chat }) =>
    Effect.gen(function* () {
      const { size } = yield* stampOf(chat, input.path)
      const { target } = yield* readable(chat, input.path)
      return yield* (yield* Fs).readRange(
        target,
        input.offset,
        Math.min(QUERY_LIMITS.pieceBytes, Math.max(size - input.offset, 0)),
      )
    }),
})

/** Each piece is the file's stamp, or else the code of the error that a query of it would get. */
const watch = nodeCall({
  ...READ,
  logged: false,
  input: Schema.Struct({ path }),
  piece: Schema.Union(StampSchema, Schema.String),
  run: (input, { chat, emit }) =>
    Effect.gen(function* () {
      yield* readable(chat, input.path)
      const { workspaceRoot: root } = yield* (yield* SandboxPolicy).resolve(chat)
      const look = Effect.catchAll(stampOf(chat, input.path), error => Effect.succeed(asFailure(error).code))
      const files = mayHaveJournal(input.path) ? [input.path, journalOf(input.path)] : [input.path]
      yield* Effect.forEach(files, file => follow({ root, path: resolve(root, file) }, look, emit), { concurrency: 'unbounded' })
    }),
})

async function readPart(part: EnginePart, from: number): Promise<{ size: number; bytes: Uint8Array }> {
  const file = await open(join(PACKAGE_ROOT, partPath(part)))
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(QUERY_LIMITS.pieceBytes), { position: from })
    return { size: (await file.stat()).size, bytes: buffer.subarray(0, bytesRead) }
  } finally {
    await file.close()
  }
}

const engine = nodeCall({
  effect: 'read',
  logged: false,
  queue: PIECES,
  input: Schema.Struct({ part: Schema.Literal(...ENGINE_PARTS), offset }),
  output: Schema.Struct({ size: Schema.Number, bytes: Schema.Uint8ArrayFromSelf }),
  run: input =>
    Effect.tryPromise({
      try: () => readPart(input.part, input.offset),
      catch: cause => failed('ASSET_MISSING', `The plugin's query engine cannot be read. Install it again. ${String(cause)}`),
    }),
})

/** Pending for as long as the engine computes, so that the card counts as busy and not as blank. */
const working = pageCall<null, never>({ effect: 'read', logged: false })

export const data = defineCapability({
  name: 'data',
  title: { en: 'Query data files', zh: '查询数据文件' },
  hint: { en: 'SQL over the files that a card may read.', zh: '用 SQL 查询卡片可以读取的文件。' },
  needs: [SandboxPolicy, Fs],
  calls: { stat, read, watch, engine, working },
  teaching,
  declarations,
})
