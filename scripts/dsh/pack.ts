// Builds and packs the plugin as it would be published.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { PACKAGE_ROOT } from '../../src/assets/packageRoot.ts'
import { run } from './process.ts'

/** Returns the path of the .tgz, which is put in `folder`. */
export async function packPlugin(folder: string): Promise<string> {
  await run(['npm', 'pack', '--pack-destination', folder], { cwd: PACKAGE_ROOT })
  const packed = (await readdir(folder)).find(name => name.endsWith('.tgz'))
  if (!packed) throw new Error(`npm pack left no file in ${folder}.`)
  return join(folder, packed)
}
