// A fake of Fs with the host's rules and codes. It works on the real disk, so that links and watchers behave as they do.
import { isUtf8 } from 'node:buffer'
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import { type Fs, FsError, fsError, type FsInfo, type FsTarget, type WriteGuard } from '../../services/host/Fs.ts'
import type { Policy } from '../../services/host/SandboxPolicy.ts'

const attempt = <A>(work: () => A): Effect.Effect<A, FsError> =>
  Effect.try({ try: work, catch: cause => (cause instanceof FsError ? cause : fsError('FS_IO_ERROR', String(cause), cause)) })

const realPath = (path: string): string => (existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path)))
const targetOf = (path: string): FsTarget => ({ targetKey: realPath(path), displayPath: path })

function contains(parent: FsTarget, child: FsTarget): boolean {
  const path = relative(parent.targetKey, child.targetKey)
  return path.split(sep)[0] !== '..' && !isAbsolute(path)
}

function stat({ targetKey }: FsTarget): FsInfo | undefined {
  if (!existsSync(targetKey)) return undefined
  const info = statSync(targetKey, { bigint: true })
  const version = `${info.ino}:${info.size}:${info.mtimeNs}`
  if (info.isFile()) return { type: 'file', size: Number(info.size), version }
  return { type: info.isDirectory() ? 'directory' : 'other', version }
}

function expectType(target: FsTarget, type: 'file' | 'directory'): FsInfo {
  const info = stat(target)
  if (!info) throw fsError('FS_NOT_FOUND', `"${target.displayPath}" is not there`)
  if (info.type === type) return info
  throw fsError(type === 'file' ? 'FS_NOT_REGULAR_FILE' : 'FS_NOT_DIRECTORY', `"${target.displayPath}" is not a ${type}`)
}

function readBytes(target: FsTarget, maxBytes: number): Uint8Array {
  if ((expectType(target, 'file').size ?? 0) > maxBytes) throw fsError('FS_TOO_LARGE', `"${target.displayPath}" is too large`)
  return readFileSync(target.targetKey)
}

function readRange(target: FsTarget, offset: number, length: number): Uint8Array {
  expectType(target, 'file')
  const file = openSync(target.targetKey, 'r')
  try {
    const bytes = new Uint8Array(length)
    return bytes.subarray(0, readSync(file, bytes, 0, length, offset))
  } finally {
    closeSync(file)
  }
}

function write(target: FsTarget, content: string | Uint8Array, policy: Policy, guard?: WriteGuard): void {
  const inside = contains(targetOf(policy.workspaceRoot), target)
  if (policy.mode === 'read-only' || (policy.mode === 'workspace-write' && !inside))
    throw fsError('FS_SANDBOX_DENIED', `"${target.displayPath}" cannot be written under ${policy.mode} mode`)
  const existing = stat(target) && expectType(target, 'file')
  if (guard?.kind === 'createIfAbsent' && existing) throw fsError('FS_NOT_OBSERVED', `"${target.displayPath}" exists`)
  if (guard?.kind === 'replaceIfVersion' && existing?.version !== guard.version)
    throw fsError('FS_STALE_VERSION', `"${target.displayPath}" has changed since it was read`)
  mkdirSync(dirname(target.targetKey), { recursive: true })
  writeFileSync(target.targetKey, content)
}

export const fakeFs = (): Context.Tag.Service<Fs> => ({
  resolve: (path, cwd) =>
    path.trim() ? attempt(() => targetOf(resolve(cwd, path))) : Effect.fail(fsError('FS_NOT_FOUND', 'The path is empty')),
  contains,
  stat: target => attempt(() => stat(target)),
  list: folder =>
    attempt(() => {
      expectType(folder, 'directory')
      const names = readdirSync(folder.targetKey).sort((first, second) => first.localeCompare(second))
      return names.map(name => {
        const target = targetOf(join(folder.displayPath, name))
        return { name, target, type: 'other', ...stat(target) }
      })
    }),
  readBytes: (target, maxBytes) => attempt(() => readBytes(target, maxBytes)),
  readRange: (target, offset, length) => attempt(() => readRange(target, offset, length)),
  readText: target =>
    attempt(() => {
      const bytes = readBytes(target, Infinity)
      if (bytes.includes(0) || !isUtf8(bytes)) throw fsError('FS_NOT_TEXT', `"${target.displayPath}" is not UTF-8 text`)
      return new TextDecoder().decode(bytes)
    }),
  writeText: (target, text, policy, guard) => attempt(() => write(target, text, policy, guard)),
  writeBytes: (target, bytes, policy, guard) => attempt(() => write(target, bytes, policy, guard)),
})
