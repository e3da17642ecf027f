// $dsh/fs: the files of the chat's workspace.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { LIMITS } from '../../contract/limits.ts'
import { Fs } from '../../services/host/Fs.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { type CallQueue, defineCapability, nodeCall } from '../define.ts'
import { readable, readableFile, tooLarge } from './access.ts'
import { declarations, teaching } from './teaching.ts'

const READS: CallQueue = { name: 'file reads', concurrency: LIMITS.concurrentReads }
/** One at a time, so that of two saves the later one stays. */
const WRITES: CallQueue = { name: 'file writes', concurrency: 1 }

const path = Schema.String
const READ = { effect: 'read', subject: 'path', label: { en: 'Read', zh: '读取' }, queue: READS } as const

const readFile = nodeCall({
  ...READ,
  input: Schema.Struct({ path }),
  output: Schema.String,
  run: (input, { chat }) => Effect.flatMap(Fs, files => Effect.flatMap(readableFile(chat, input.path), files.readText)),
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

const writeFile = nodeCall({
  effect: 'write',
  // The chat's own sandbox policy decides.
  approval: 'none',
  subject: 'path',
  label: { en: 'Write', zh: '写入' },
  queue: WRITES,
  input: Schema.Struct({ path, text: Schema.String }),
  check: input => (Buffer.byteLength(input.text) > LIMITS.fileBytes ? tooLarge(input.path) : Effect.void),
  run: (input, { chat }) =>
    Effect.gen(function* () {
      const files = yield* Fs
      const policy = yield* (yield* SandboxPolicy).resolve(chat)
      yield* files.writeText(yield* files.resolve(input.path, policy.workspaceRoot), input.text, policy)
    }),
})

export const fs = defineCapability({
  name: 'fs',
  title: { en: 'Read and write files', zh: '读写文件' },
  hint: { en: "As the chat's permissions allow.", zh: '以会话的权限为限。' },
  needs: [SandboxPolicy, Fs],
  calls: { readFile, readBytes, readdir, writeFile },
  teaching,
  declarations,
})
