// $dsh/fs: the files of the chat's workspace.
import { resolve } from 'node:path'
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { asFailure, type Failure } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { Fs, fsError } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { follow } from '../../services/watch/follow.ts'
import { type CallQueue, defineCapability, nodeCall } from '../define.ts'
import { readable, readableFile, tooLarge } from './access.ts'
import { declarations, teaching } from './teaching.ts'
import { write } from './write.ts'

const READS: CallQueue = { name: 'file reads', concurrency: LIMITS.concurrentReads }
/** One at a time, so that of two saves the later one stays. */
const WRITES: CallQueue = { name: 'file writes', concurrency: 1 }

const path = Schema.String
const Content = Schema.Union(Schema.String, Schema.Uint8ArrayFromSelf)
const READ = { effect: 'read', subject: 'path', label: { en: 'Read', zh: '读取' }, queue: READS } as const

const notText = (file: string): Failure =>
  fsError(
    'FS_NOT_TEXT',
    `${JSON.stringify(file)} is not UTF-8 text. Name its encoding, as in { encoding: "gbk" }, or use readBytes.`,
  )

const readFile = nodeCall({
  ...READ,
  input: Schema.Struct({ path }),
  output: Schema.String,
  run: (input, { chat }) =>
    Effect.flatMap(Fs, files => Effect.flatMap(readableFile(chat, input.path), files.readText)).pipe(
      Effect.mapError(error => (error.code === 'FS_NOT_TEXT' ? notText(input.path) : error)),
    ),
})

const readBytes = nodeCall({
  ...READ,
  input: Schema.Struct({ path }),
  output: Schema.Uint8ArrayFromSelf,
  run: (input, { chat }) =>
    Effect.gen(function* () {
      return yield* (yield* Fs).readBytes(yield* readableFile(chat, input.path), LIMITS.fileBytes)
    }),
})

const readdir = nodeCall({
  ...READ,
  label: { en: 'List', zh: '列出' },
  input: Schema.Struct({ path }),
  output: Schema.Array(
    Schema.Struct({ name: Schema.String, type: Schema.Literal('file', 'directory'), size: Schema.optional(Schema.Number) }),
  ),
  run: (input, { chat }) =>
    Effect.gen(function* () {
      const { target: folder, mayRead } = yield* readable(chat, input.path)
      const entries = yield* (yield* Fs).list(folder)
      return entries.flatMap(({ name, type, size, target }) =>
        type === 'other' ? [] : { name, type, ...(type === 'file' && mayRead(target) && { size }) },
      )
    }),
})

/** Different after any change to the file. When there is none to read, it is the code of the error that says why. */
const versionOf = (chat: string, file: string): Effect.Effect<string, never, Fs | SandboxPolicy> =>
  Effect.gen(function* () {
    const info = yield* (yield* Fs).stat((yield* readable(chat, file)).target)
    return info ? `${info.version} ${info.size}` : 'FS_NOT_FOUND'
  }).pipe(Effect.catchAll(error => Effect.succeed(asFailure(error).code)))

const version = nodeCall({
  effect: 'read',
  logged: false,
  input: Schema.Struct({ path }),
  output: Schema.String,
  run: (input, { chat }) => versionOf(chat, input.path),
})

/** Each piece is the file's version. */
const watch = nodeCall({
  effect: 'read',
  logged: false,
  input: Schema.Struct({ path }),
  piece: Schema.String,
  run: (input, { chat, emit }) =>
    Effect.gen(function* () {
      yield* readable(chat, input.path)
      const { workspaceRoot: root } = yield* (yield* SandboxPolicy).resolve(chat)
      yield* follow({ root, path: resolve(root, input.path) }, versionOf(chat, input.path), emit)
    }),
})

const writeFile = nodeCall({
  effect: 'write',
  // The chat's own sandbox policy decides.
  approval: 'none',
  subject: 'path',
  label: { en: 'Write', zh: '写入' },
  queue: WRITES,
  input: Schema.Struct({ path, text: Content, expect: Schema.optional(Content) }),
  check: input => (Buffer.byteLength(input.text) > LIMITS.fileBytes ? tooLarge(input.path) : Effect.void),
  run: (input, { chat }) => write(chat, input.path, input.text, input.expect),
})

export const fs = defineCapability({
  name: 'fs',
  title: { en: 'Read and write files', zh: '读写文件' },
  hint: { en: "As the chat's permissions allow.", zh: '以会话的权限为限。' },
  needs: [SandboxPolicy, Fs],
  calls: { readFile, readBytes, readdir, version, watch, writeFile },
  teaching,
  declarations,
})
