// Folders that are filled once and then reused.
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { cacheFolder } from '../../src/cli/options.ts'

export const CACHE: string = resolve(process.env.DSH_LIVE_UI_CACHE || cacheFolder())

/**
 * Has `fill` make `folder`, unless it exists. The work is done beside it and renamed, so an interrupted run leaves no half folder,
 * and of two concurrent runs the first to finish wins. What `fill` writes must not depend on its own path.
 */
export async function filled(folder: string, fill: (draft: string) => Promise<unknown>): Promise<string> {
  if (existsSync(folder)) return folder
  await mkdir(dirname(folder), { recursive: true })
  const draft = await mkdtemp(`${folder}.draft-`)
  try {
    await fill(draft)
    await rename(draft, folder).catch((error: unknown) => {
      if (!existsSync(folder)) throw error
    })
  } finally {
    await rm(draft, { recursive: true, force: true })
  }
  return folder
}
