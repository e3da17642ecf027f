// Reads what the build left in dist/.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { type CallError, failed } from '../contract/errors.ts'
import { PACKAGE_ROOT } from './packageRoot.ts'

export const readDist = (path: string): Effect.Effect<string, CallError> =>
  Effect.tryPromise({
    try: () => readFile(join(PACKAGE_ROOT, 'dist', path), 'utf8'),
    catch: cause => failed('ASSET_MISSING', `The plugin's ${path} cannot be read. Install it again. ${String(cause)}`),
  })

export const readAsset = (name: string): Effect.Effect<string, CallError> => readDist(`assets/${name}.js`)
