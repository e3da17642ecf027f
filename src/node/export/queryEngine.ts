// The query engine, for the export of a card that imports $dsh/data.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import { PACKAGE_ROOT } from '../../assets/packageRoot.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import { pieceElement, pieceId } from '../../contract/exported.ts'
import { QUERY_LIMITS } from '../../sql/limits.ts'
import { ENGINE_PARTS, type EnginePart, partPath } from '../../sql/parts.ts'

async function elementsOf(part: EnginePart): Promise<string> {
  const bytes = await readFile(join(PACKAGE_ROOT, partPath(part)))
  let elements = ''
  for (let at = 0; at < bytes.length; at += QUERY_LIMITS.pieceBytes)
    elements += pieceElement(pieceId(part, at), bytes.toString('base64', at, at + QUERY_LIMITS.pieceBytes))
  return elements
}

export const queryEngineElements: Effect.Effect<string, CallError> = Effect.tryPromise({
  try: async () => (await Promise.all(ENGINE_PARTS.map(elementsOf))).join(''),
  catch: cause => failed('ASSET_MISSING', `The plugin's query engine cannot be read. Install it again. ${String(cause)}`),
})
