// Gets a shared canvas from its bytes or its address, and says what it is. Nothing is written or run.
import * as Effect from 'effect/Effect'
import type { ImportPreview } from '../../contract/calls/sharing.ts'
import { entryOf } from '../../contract/canvas.ts'
import { type CallError, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { titleOf } from '../canvas/naming.ts'
import { httpClient } from '../packages/Cdn.ts'
import { downloadBy, type DownloadRules } from '../packages/download.ts'
import { unpackCanvas } from './archive.ts'
import { quoted } from './bundle.ts'
import { type Offered, reachOf } from './reach.ts'

/** A release or a file share usually redirects to another origin, so any https address is followed. */
const RULES: DownloadRules = {
  server: 'the server',
  mostBytes: LIMITS.zipBytes,
  refuseRedirect: (_, to) => (to?.protocol === 'https:' ? undefined : 'an address that is not https'),
}

const notDownloaded = (reason: string): CallError => failed('DOWNLOAD_FAILED', `Could not download the ZIP: ${reason}.`)

const downloadZip = (address: string): Effect.Effect<Uint8Array, CallError> =>
  Effect.gen(function* () {
    const url = URL.parse(address.trim())
    if (url?.protocol !== 'https:') return yield* failed('BAD_ADDRESS', `${quoted(address)} is not an https address.`)
    if (url.username || url.password) return yield* failed('BAD_ADDRESS', 'The address cannot hold a user name or a password.')
    const download = yield* downloadBy(RULES)
    const { type, bytes } = yield* Effect.mapError(download(url.href), ({ reason }) => notDownloaded(reason))
    if (type === 'text/html' && bytes.toString('latin1', 0, 2) !== 'PK')
      return yield* notDownloaded('the address gives a web page. Use the link that downloads the file itself')
    return bytes
  }).pipe(
    Effect.timeoutFail({
      duration: LIMITS.packageMs,
      onTimeout: () => notDownloaded(`it took more than ${LIMITS.packageMs / 1000} s`),
    }),
    Effect.scoped,
    Effect.provide(httpClient),
  )

/** PowerShell prints a hash in capitals, and GitHub with `sha256:` in front. */
function readSha256(given: string): Effect.Effect<string, CallError> {
  const hex = /^(?:sha256:)?([\da-f]{64})$/.exec(given.trim().toLowerCase())?.[1]
  return hex ? Effect.succeed(hex) : failed('BAD_SHA256', `A SHA-256 has 64 hexadecimal digits, and ${quoted(given)} does not.`)
}

/** `from` is the ZIP's bytes, or its address. */
export const receiveCanvas = (
  from: Uint8Array | string,
  sha256: string | undefined,
  offered: readonly Offered[],
): Effect.Effect<Omit<ImportPreview, 'freeId'>, CallError> =>
  Effect.gen(function* () {
    const expected = sha256 === undefined ? undefined : yield* readSha256(sha256)
    const unpacked = yield* unpackCanvas(typeof from === 'string' ? yield* downloadZip(from) : from, expected)
    const { id, files } = unpacked.bundle
    return { ...unpacked, title: titleOf(files[entryOf(id)]!) || id, reach: reachOf(files, offered) }
  })
