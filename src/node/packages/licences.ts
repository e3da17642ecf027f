// The licence notice of a package on the CDN.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import type { Download } from './download.ts'
import { isAbsent, type PackageError, problem } from './errors.ts'
import { rawUrl } from './urls.ts'

/** The CDN cannot list a package's files. esm.sh keeps only those with an extension, so it has no plain LICENSE. */
const LICENCE_FILES = ['LICENSE', 'LICENSE.md', 'LICENSE.txt', 'license.md', 'license.txt', 'License.md', 'LICENCE.md']
const NOTICE_FILES = ['NOTICE', 'NOTICE.txt', 'NOTICE.md']

const Named = Schema.Struct({ name: Schema.String })
const Typed = Schema.Struct({ type: Schema.String })
const Linked = Schema.Struct({ url: Schema.String })
const Manifest = Schema.parseJson(Schema.Record({ key: Schema.String, value: Schema.Unknown }))

/** `id` is `<name>@<version>`, or a name alone. */
export const fetchNotice = (cdn: string, id: string, download: Download): Effect.Effect<string, PackageError> =>
  Effect.gen(function* () {
    // In place of a file that it lacks, the CDN may answer with a script of a similar name.
    const read = (file: string): Effect.Effect<string | undefined, PackageError> =>
      Effect.scoped(download(rawUrl(cdn, `${id}/${file}`))).pipe(
        Effect.map(({ type, bytes }) => (/script|html/.test(type) ? undefined : new TextDecoder().decode(bytes).trim())),
        Effect.catchIf(isAbsent, () => Effect.succeed(undefined)),
      )
    const firstOf = (files: readonly string[]): Effect.Effect<string | undefined, PackageError> =>
      Effect.reduce(files, undefined as string | undefined, (found, file) => (found ? Effect.succeed(found) : read(file)))

    const manifest = yield* Effect.flatMap(read('package.json'), text =>
      Effect.orElseSucceed(Schema.decodeUnknown(Manifest)(text), (): Record<string, unknown> => ({})),
    )
    // Each field of a package.json is a text, or an object that holds one.
    const textOf = (value: unknown): string | undefined => {
      if (typeof value === 'string') return value
      if (Schema.is(Named)(value)) return value.name
      return Schema.is(Linked)(value) ? value.url : undefined
    }
    const stated = [manifest.license, manifest.licenses]
      .flat()
      .flatMap(each => (Schema.is(Typed)(each) ? each.type : (textOf(each) ?? [])))
    const licence = stated.join(' OR ')
    const own = yield* firstOf(LICENCE_FILES)
    if (!own && !licence) return yield* problem('PACKAGE_NOT_FOUND', 'the CDN has no licence for it')

    const { standardTexts } = yield* Effect.promise(() => import('./standardLicences.ts'))
    const source = textOf(manifest.repository) ?? textOf(manifest.homepage)
    const name = id.replace(/(?<=.)@.*/, '')
    const texts = own
      ? [own]
      : [
          `The CDN has no licence file for it. Its package.json names this licence${source ? `, and its source is at ${source}` : ''}.`,
          ...standardTexts(licence, textOf(manifest.author) ?? `the authors of ${name}`),
        ]
    // Apache's licence asks for a package's NOTICE to be passed on.
    const notice = licence.includes('Apache') ? yield* firstOf(NOTICE_FILES) : undefined
    const heading = `${id.replace(/(?<=.)@/, ' ')}${licence && ` (${licence})`}`
    return `${[heading, ...texts, ...(notice ? [notice] : [])].join('\n\n')}\n`
  })
