// Fs over the host's file system.
import type * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { Fs, type FsEntry, type FsError, fsError, type FsTarget, type WriteGuard } from '../../../services/host/Fs.ts'
import type { Policy } from '../../../services/host/SandboxPolicy.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'
import { listReachable, type LocalFs, readLocalRange, writeLocalBytes } from './localFiles.ts'

interface HostFs extends LocalFs {
  /** Undefined on a backend that ignores the policy of a write. */
  readonly sandboxMode?: string
  contains(parent: FsTarget, child: FsTarget): boolean
  listDir(target: FsTarget, signal: AbortSignal): Promise<FsEntry[]>
  readBytes(target: FsTarget, signal: AbortSignal, maxBytes: number): Promise<Uint8Array>
  /** Not on the oldest hosts. */
  readByteRange?(target: FsTarget, range: { offset: number; length: number }, signal: AbortSignal): Promise<Uint8Array>
  readText(target: FsTarget, signal: AbortSignal): Promise<string>
  writeText(target: FsTarget, text: string, guard: WriteGuard | undefined, signal: AbortSignal, policy: Policy): Promise<unknown>
}

/** The host lets some of Node's own errors through. */
function codeOf(code: string | undefined): string {
  if (code === 'EACCES' || code === 'EPERM') return 'FS_PERMISSION_DENIED'
  return code?.startsWith('FS_') ? code : 'FS_IO_ERROR'
}

const fsCall = <A>(work: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, FsError> =>
  hostCall(work, ({ code, message, cause }) => fsError(codeOf(code), message, cause))

async function mayWrite(fs: HostFs, target: FsTarget, { mode, workspaceRoot }: Policy): Promise<boolean> {
  if (mode !== 'workspace-write') return mode === 'danger-full-access'
  return fs.contains(await fs.resolve(workspaceRoot, { cwd: workspaceRoot }), target)
}

async function writeText(fs: HostFs, ...given: Parameters<HostFs['writeText']>): Promise<void> {
  const [target, , , , policy] = given
  if (fs.sandboxMode === undefined && !(await mayWrite(fs, target, policy)))
    throw fsError('FS_SANDBOX_DENIED', `"${target.displayPath}" cannot be written under ${policy.mode} mode`)
  await fs.writeText(...given)
}

/** If the folder itself cannot be listed, the host's error stands. */
const list = (fs: HostFs, folder: FsTarget, signal: AbortSignal): Promise<FsEntry[]> =>
  fs.listDir(folder, signal).catch((error: unknown) => {
    signal.throwIfAborted()
    return listReachable(fs, folder, signal).catch(() => Promise.reject(error))
  })

export const layer: HostLayer = optional(Fs, ['fs'], ({ fs }: { readonly fs: HostFs }) =>
  Layer.succeed(
    Fs,
    traced(Fs, {
      resolve: (path, cwd) => fsCall(() => fs.resolve(path, { cwd })),
      contains: (parent, child) => fs.contains(parent, child),
      stat: target => fsCall(signal => fs.stat(target, signal)),
      list: target => fsCall(signal => list(fs, target, signal)),
      readBytes: (target, maxBytes) => fsCall(signal => fs.readBytes(target, signal, maxBytes)),
      readRange: (target, offset, length) =>
        fsCall(
          signal =>
            fs.readByteRange?.(target, { offset, length }, signal) ?? readLocalRange(fs.processPath(target), offset, length),
        ),
      readText: target => fsCall(signal => fs.readText(target, signal)),
      writeText: (target, text, policy, guard) => fsCall(signal => writeText(fs, target, text, guard, signal, policy)),
      writeBytes: (target, bytes, policy, guard) =>
        fsCall(signal => {
          const create = (empty: FsTarget): Promise<void> => writeText(fs, empty, '', undefined, signal, policy)
          return writeLocalBytes(fs, { target, bytes, guard }, create, signal)
        }),
    }),
  ),
)
