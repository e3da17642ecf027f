// A shared canvas as a ZIP:
//
//   canvas.json       the manifest
//   timer.ui4a.tsx    the entry
//   timer/…           its modules
//   values.json       its persisted values, only if the sender asked for that
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import * as Effect from 'effect/Effect'
import * as Either from 'effect/Either'
import * as Schema from 'effect/Schema'
import { type Bundle, Values } from '../../contract/calls/sharing.ts'
import { canvasFile } from '../../contract/canvas.ts'
import { CallError, failed } from '../../contract/errors.ts'
import { isLitter } from '../canvas/disk.ts'
import { fileNameOf } from '../canvas/naming.ts'
import { problemOf } from '../transport/problem.ts'
import { checkBundle, quoted } from './bundle.ts'
import { openZip, safePath, writeZip, type ZipFile } from './zip.ts'

const MANIFEST = 'canvas.json'
const VALUES = 'values.json'
const FORMAT = 'dsh-live-ui/canvas'
const VERSION = 1

const Header = Schema.Struct({ format: Schema.Literal(FORMAT), version: Schema.Int.pipe(Schema.positive()) })
const Manifest = Schema.Struct({ ...Header.fields, id: Schema.String, files: Schema.Array(Schema.String) })
type Manifest = typeof Manifest.Type

export interface Packed {
  /** A file name for it. */
  readonly name: string
  readonly bytes: Uint8Array
  readonly sha256: string
}

export interface Unpacked {
  readonly bundle: Bundle
  readonly sha256: string
  /** Files that are no part of the canvas, apart from those that a system adds by itself. */
  readonly leftOut: readonly string[]
}

const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

const bad = (message: string): CallError => failed('BAD_ZIP', message)

const attempt = <A>(work: () => Promise<A>): Effect.Effect<A, CallError> =>
  Effect.tryPromise({ try: work, catch: error => (error instanceof CallError ? error : bad((error as Error).message)) })

export const packCanvas = (bundle: Bundle): Effect.Effect<Packed, CallError> =>
  Effect.gen(function* () {
    const { id, files, values } = yield* checkBundle(bundle)
    const manifest: Manifest = { format: FORMAT, version: VERSION, id, files: Object.keys(files) }
    const bytes = yield* attempt(() =>
      writeZip({
        [MANIFEST]: `${JSON.stringify(manifest, null, 2)}\n`,
        ...files,
        ...(values.length > 0 && { [VALUES]: JSON.stringify(values) }),
      }),
    )
    return { name: `${fileNameOf(id)}.ui4a.zip`, bytes, sha256: sha256Of(bytes) }
  })

const isSystemFile = ({ path }: ZipFile): boolean =>
  path.split('/').some(step => isLitter(step) || /^(__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini)$/i.test(step))

async function textOf(file: ZipFile): Promise<string> {
  const bytes = await file.read()
  if (!isUtf8(bytes)) throw bad(`${quoted(file.path)} is not UTF-8 text. Save it as UTF-8.`)
  return new TextDecoder().decode(bytes)
}

const decode = <A>(schema: Schema.Schema<A>, name: string, text: string): A =>
  Either.getOrThrowWith(Schema.decodeEither(Schema.parseJson(schema))(text), error =>
    bad(`The ZIP's ${name} cannot be read. ${problemOf(error)}`),
  )

const depthOf = ({ path }: ZipFile): number => path.split('/').length

/** The one nearest the top, in however many wrapping folders. A deeper file of that name may be one of the canvas's modules. */
function findManifest(files: readonly ZipFile[]): ZipFile {
  const [first, second] = files.filter(({ path }) => path.split('/').at(-1) === MANIFEST).sort((a, b) => depthOf(a) - depthOf(b))
  if (!first) throw bad(`The ZIP has no ${MANIFEST}, so it is not a shared canvas.`)
  if (second && depthOf(second) === depthOf(first)) throw bad('The ZIP holds more than one canvas. Import them one at a time.')
  return first
}

async function readManifest(file: ZipFile): Promise<Manifest> {
  const text = await textOf(file)
  const { version } = decode(Header, MANIFEST, text)
  if (version > VERSION) throw bad(`The ZIP is of format version ${version}. Update dsh-live-ui to import it.`)
  return decode(Manifest, MANIFEST, text)
}

/** Windows writes names in the code page of its language, and the ZIP does not say which that was. */
const CODE_PAGES = ['gb18030', 'big5', 'shift_jis', 'euc-kr', 'ibm866']

/**
 * The files under the manifest's folder, by their paths from there, and those outside it. The manifest has the true names, so
 * the reading that gives most of them is the right one. They are compared composed, since macOS takes accents apart.
 */
function nameFiles(files: readonly ZipFile[], manifestFile: ZipFile, manifest: Manifest): [string, ZipFile][] {
  const listed = new Map(manifest.files.map(name => [name.normalize(), name]))
  const readings = [undefined, ...CODE_PAGES].map(codePage => {
    const pathOf = ({ path, rawName }: ZipFile): string =>
      (codePage && rawName ? safePath(new TextDecoder(codePage).decode(rawName)) : path).normalize()
    const root = pathOf(manifestFile).replace(/[^/]*$/, '')
    const names = files.map(pathOf).map(path => (path.startsWith(root) ? path.slice(root.length) : `/${path}`))
    return { names, matches: names.filter(name => listed.has(name)).length }
  })
  const { names } = readings.reduce((best, next) => (next.matches > best.matches ? next : best))
  return names.map((name, index) => [listed.get(name) ?? name, files[index]!])
}

async function unpack(bytes: Uint8Array): Promise<Omit<Unpacked, 'sha256'>> {
  const all = (await openZip(bytes)).filter(file => !isSystemFile(file))
  const manifestFile = findManifest(all)
  const manifest = await readManifest(manifestFile)
  const texts = new Map<string, string>()
  const leftOut: string[] = []
  for (const [name, file] of nameFiles(all, manifestFile, manifest)) {
    if (texts.has(name)) throw bad(`The ZIP holds ${quoted(name)} twice.`)
    if (name === VALUES || canvasFile(name)?.id === manifest.id) texts.set(name, await textOf(file))
    else if (name !== MANIFEST) leftOut.push(name)
  }
  const missing = manifest.files.find(name => !texts.has(name))
  if (missing !== undefined)
    throw bad(`${MANIFEST} lists ${quoted(missing)}, but the ZIP has no such file of the canvas ${quoted(manifest.id)}.`)
  const values = decode(Values, VALUES, texts.get(VALUES) ?? '[]')
  texts.delete(VALUES)
  // Sorted, which puts the entry first, in whatever order the ZIP was made.
  const files = Object.fromEntries([...texts].sort(([a], [b]) => (a < b ? -1 : 1)))
  return { bundle: { id: manifest.id, files, values }, leftOut }
}

/** With `expected`, a ZIP of any other SHA-256 is refused unopened. */
export const unpackCanvas = (bytes: Uint8Array, expected?: string): Effect.Effect<Unpacked, CallError> =>
  Effect.gen(function* () {
    const sha256 = sha256Of(bytes)
    if (expected !== undefined && expected !== sha256)
      return yield* failed('SHA256_MISMATCH', `The ZIP was refused: its SHA-256 is ${sha256}, not ${expected}.`)
    const unpacked = yield* attempt(() => unpack(bytes))
    yield* checkBundle(unpacked.bundle)
    return { ...unpacked, sha256 }
  })
