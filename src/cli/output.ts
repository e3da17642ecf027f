// Writes the files that commands make or change.
import { chmod, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { CannotRun } from '../utils/CannotRun.ts'

/** Makes the folder if need be. A link stays a link, and a file keeps its mode. After a failure, the file is as it was. */
export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path)
  const mode = (await stat(target).catch(() => undefined))?.mode
  const draft = `${target}.${process.pid}.tmp`
  try {
    await mkdir(dirname(target), { recursive: true })
    await writeFile(draft, content, { mode })
    if (mode !== undefined) await chmod(draft, mode)
    await rename(draft, target)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    throw new CannotRun(`Cannot write ${path}: ${(error as Error).message.replace(/^\w+: |, \w+ '.*/g, '')}.`)
  }
}
