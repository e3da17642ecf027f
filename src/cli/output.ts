// Writes the files that commands make.
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { CannotRun } from './command.ts'

/** Makes the folder if need be. After a failure, the file is as it was. */
export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(draft, content)
    await rename(draft, path)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    throw new CannotRun(`Cannot write ${path}: ${(error as Error).message.replace(/^\w+: |, \w+ '.*/g, '')}.`)
  }
}
