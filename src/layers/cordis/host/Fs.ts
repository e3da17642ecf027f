// Fs over the host's file system.
import { open } from 'node:fs/promises'
import type * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import {
  Fs,
  type FsEntry,
  type FsError,
  fsError,
  type FsInfo,
  type FsTarget,
  type WriteGuard,
} from '../../../services/host/Fs.ts'
import type { Policy } from '../../../services/host/SandboxPolicy.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface HostFs {
  /** Undefined on a backend that ignores the policy of a write. */
  readonly sandboxMode?: string
  resolve(path: string, options: { cwd: string }): Promise<FsTarget>
  contains(parent: FsTarget, child: FsTarget): boolean
  stat(target: FsTarget, signal: AbortSignal): Promise<FsInfo | undefined>
  listDir(target: FsTarget, signal: AbortSignal): Promise<FsEntry[]>
  readBytes(target: FsTarget, signal: AbortSignal, maxBytes: number): Promise<Uint8Array>
  /** Not on the oldest hosts. */
  readByteRange?(target: FsTarget, range: { offset: number; length: number }, signal: AbortSignal): Promise<Uint8Array>
  processPath(target: FsTarget): string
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

async function readLocalRange(path: string, offset: number, length: number): Promise<Uint8Array> {
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

export const layer: HostLayer = optional(Fs, ['fs'], ({ fs }: { readonly fs: HostFs }) =>
  Layer.succeed(
    Fs,
    traced(Fs, {
      resolve: (path, cwd) => fsCall(() => fs.resolve(path, { cwd })),
      contains: (parent, child) => fs.contains(parent, child),
      stat: target => fsCall(signal => fs.stat(target, signal)),
      list: target => fsCall(signal => fs.listDir(target, signal)),
      readBytes: (target, maxBytes) => fsCall(signal => fs.readBytes(target, signal, maxBytes)),
      readRange: (target, offset, length) =>
        fsCall(
          signal =>
            fs.readByteRange?.(target, { offset, length }, signal) ?? readLocalRange(fs.processPath(target), offset, length),
        ),
      readText: target => fsCall(signal => fs.readText(target, signal)),
      writeText: (target, text, policy, guard) =>
        fsCall(async signal => {
          if (fs.sandboxMode === undefined && !(await mayWrite(fs, target, policy)))
            throw fsError('FS_SANDBOX_DENIED', `"${target.displayPath}" cannot be written under ${policy.mode} mode`)
          await fs.writeText(target, text, guard, signal, policy)
        }),
    }),
  ),
)
