// The licence notices of what an export holds beyond the built-in libraries.
import * as Effect from 'effect/Effect'
import valid from 'semver/functions/valid.js'
import type { Linked } from '../../contract/calls/packages.ts'
import { addressOf } from '../packages/addresses.ts'
import { Cdn } from '../packages/Cdn.ts'

const AT_ONCE = 16

/** As `<name>@<version>`. An imported package whose URLs have no version is given by its name. */
function packagesIn(cdn: string, linked: readonly Linked[]): string[] {
  const addresses = (ids: readonly string[]) => ids.flatMap(id => addressOf(cdn, id) ?? [])
  const exact = addresses(linked.flatMap(({ fetched }) => fetched.map(({ id }) => id))).filter(({ version }) => valid(version))
  const entries = linked.flatMap(({ link, imported = [] }) => [link.unit, ...imported.map(([, { unit }]) => unit)])
  const others = addresses(entries).filter(({ name }) => !exact.some(each => each.name === name))
  return [...new Set([...exact.map(({ name, version }) => `${name}@${version}`), ...others.map(({ name }) => name)])].sort()
}

/** A licence that cannot be had does not stop the export, which works offline for cached packages. The notice says so. */
export const fetchedNotices = (cdn: string, linked: readonly Linked[]): Effect.Effect<string[], never, Cdn> =>
  Effect.gen(function* () {
    const { notice } = yield* Cdn
    const noticeOf = (id: string): Effect.Effect<string> =>
      Effect.catchAll(notice(cdn, id), ({ code }) => {
        const why =
          code === 'PACKAGE_NOT_FOUND' ? 'The CDN has no licence for it' : 'Its licence could not be fetched from the CDN'
        return Effect.succeed(`${id.replace(/(?<=.)@/, ' ')}\n\n${why}. It has its publisher's licence.\n`)
      })
    const packages = yield* Effect.forEach(cdn === 'off' ? [] : packagesIn(cdn, linked), noticeOf, { concurrency: AT_ONCE })
    const added = linked.flatMap(({ fetched }) => fetched.flatMap(({ id }) => /^plugin:(.*)/.exec(id)?.[1] ?? []))
    return [
      ...packages,
      ...Array.from(new Set(added), name => `${name} came from another plugin, and has its publisher's licence.\n`),
    ]
  })
