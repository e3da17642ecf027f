// What the host's file service cannot do, done on the paths that it gives for this machine's disk.
import { open, readdir, rename, rm, stat } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { type FsEntry, fsError, type FsInfo, type FsTarget, type WriteGuard } from '../../../services/host/Fs.ts'

export interface LocalFs {
  resolve(path: string, options: { cwd: string }): Promise<FsTarget>
  stat(target: FsTarget, signal: AbortSignal): Promise<FsInfo | undefined>
  processPath(target: FsTarget): string
  /** The lock that the host's own writes to that file take. Only its local backend has one. */
  withLock?(targetKey: string, work: () => Promise<void>): Promise<void>
}

export async function readLocalRange(path: string, offset: number, length: number): Promise<Uint8Array> {
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

/** Lists a folder without the entries that cannot be looked at, such as a link to itself. One of those fails the host's listing. */
export async function listReachable(fs: LocalFs, folder: FsTarget, signal: AbortSignal): Promise<FsEntry[]> {
  const names = (await readdir(fs.processPath(folder))).sort((first, second) => first.localeCompare(second))
  async function describe(name: string): Promise<FsEntry[]> {
    const target = await fs.resolve(name, { cwd: folder.displayPath })
    return [{ name, target, type: 'other', ...(await fs.stat(target, signal)) }]
  }
  return (await Promise.all(names.map(name => describe(name).catch(() => [])))).flat()
}

function checkGuard({ displayPath }: FsTarget, existing: FsInfo | undefined, guard: WriteGuard | undefined): void {
  if (existing && existing.type !== 'file') throw fsError('FS_NOT_REGULAR_FILE', `"${displayPath}" is not a file`)
  if (guard?.kind === 'createIfAbsent' && existing) throw fsError('FS_NOT_OBSERVED', `"${displayPath}" exists`)
  if (guard?.kind === 'replaceIfVersion' && existing?.version !== guard.version)
    throw fsError('FS_STALE_VERSION', `"${displayPath}" has changed since it was read`)
}

/**
 * The host writes only text. So it is asked to `create` an empty file beside the target, which applies the chat's policy and
 * makes the folders. That file is filled here, and renamed over the target.
 */
export async function writeLocalBytes(
  fs: LocalFs,
  { target, bytes, guard }: { readonly target: FsTarget; readonly bytes: Uint8Array; readonly guard?: WriteGuard },
  create: (empty: FsTarget) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const path = fs.processPath(target)
  const name = `.${crypto.randomUUID()}.tmp`
  const empty = await fs.resolve(name, { cwd: dirname(path) })
  await create(empty).catch((error: Error & { code?: string }) => {
    throw Object.assign(
      new Error(
        error.message.replace(name, () => basename(path)),
        { cause: error },
      ),
      { code: error.code },
    )
  })
  const staged = fs.processPath(empty)
  async function replace(): Promise<void> {
    checkGuard(target, await fs.stat(target, signal), guard)
    await rename(staged, path)
  }
  try {
    const file = await open(staged, 'r+')
    try {
      await file.writeFile(bytes, { signal })
      const before = await stat(path).catch(() => undefined)
      if (before) await file.chmod(before.mode & 0o777)
      await file.sync()
    } finally {
      await file.close()
    }
    await (fs.withLock?.(target.targetKey, replace) ?? replace())
  } finally {
    await rm(staged, { force: true })
  }
}
