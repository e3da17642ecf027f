// A package's whole graph, from its entry's URL to units.
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { Unit } from '../../contract/packages.ts'
import { builtInUnit } from '../../assets/builtIn.ts'
import { addressOf } from './addresses.ts'
import { type Convert, makeConvert } from './converter.ts'
import type { Download, Downloaded } from './download.ts'
import { isAbsent, problem, type PackageError } from './errors.ts'
import type { Script } from './script.ts'
import { dataUrl, inlineStylesheet } from './stylesheet.ts'
import { scriptText } from './unitText.ts'
import { packageUrl, reactModule, reactModuleAt } from './urls.ts'
import { builtInFor } from './versions.ts'

export interface Fetched {
  readonly entry: string
  readonly units: readonly Unit[]
  /** The built-in modules that it imports. Its scripts require each by its specifier. */
  readonly builtIn: readonly string[]
}

type Fetching<A> = Effect.Effect<A, PackageError, Scope.Scope>

/** A file on the CDN, a module that the frame has already, or a reason why there is neither. */
type Target = { readonly url: string } | { readonly id: string } | { readonly error: PackageError }

const AT_ONCE = 8

function moduleSource(file: Downloaded): string {
  if (/^(?:image|font|audio)\//.test(file.type)) return `export default ${JSON.stringify(dataUrl(file))}`
  if (file.type === 'text/html') throw new Error('it is a web page, not a module')
  const text = new TextDecoder().decode(file.bytes)
  return file.type === 'application/json' ? `export default JSON.parse(${JSON.stringify(text)})` : text
}

const parse = (file: Downloaded, convert: Convert): Effect.Effect<Script, PackageError> =>
  Effect.try({ try: () => moduleSource(file), catch: error => error as Error }).pipe(
    Effect.flatMap(convert),
    Effect.mapError(({ message }) => problem('PACKAGE_UNREADABLE', `${new URL(file.url).pathname} cannot be used: ${message}`)),
  )

export const fetchGraph = (cdn: string, entry: string, download: Download): Effect.Effect<Fetched, PackageError> =>
  Effect.gen(function* () {
    const { origin } = new URL(cdn)
    const convert = yield* makeConvert
    const builtIn = new Set<string>()
    let files = 0
    let bytes = 0

    const count = (more: number): Effect.Effect<void, PackageError> =>
      (files += more) > LIMITS.packageFiles
        ? problem('PACKAGE_TOO_LARGE', `it has more than ${LIMITS.packageFiles} files`)
        : Effect.void

    const fetchFile = (url: string): Fetching<Downloaded> =>
      Effect.gen(function* () {
        const file = yield* download(url)
        bytes += file.bytes.length
        if (bytes <= LIMITS.packageBytes) return file
        return yield* problem('PACKAGE_TOO_LARGE', `it is larger than the limit of ${megabytes(LIMITS.packageBytes)}`)
      })

    const fetchAsset = (url: URL): Fetching<Downloaded | undefined> =>
      url.origin === origin
        ? Effect.catchIf(Effect.zipRight(count(1), fetchFile(url.href)), isAbsent, () => Effect.succeed(undefined))
        : Effect.succeed(undefined)

    function resolveBare(specifier: string): Target {
      const react = reactModule(specifier)
      if (react !== undefined) return { id: react }
      if (builtInUnit(specifier) !== undefined) {
        builtIn.add(specifier)
        return { id: specifier }
      }
      const url = packageUrl(cdn, specifier)
      return url ? { url } : { error: problem('PACKAGE_REFUSED', `it imports "${specifier}", which a browser does not have`) }
    }

    function resolve(specifier: string, importer: string): Target {
      if (!/^(?:\.{0,2}\/|https?:)/.test(specifier)) return resolveBare(specifier)
      const url = URL.parse(specifier, importer)
      if (url?.origin !== origin)
        return { error: problem('PACKAGE_REFUSED', `it imports ${specifier}, which is on another origin`) }
      const react = reactModuleAt(url)
      if (react !== undefined) return { id: react }
      const address = addressOf(cdn, url.href)
      const shared = address?.version === undefined ? undefined : builtInFor(address)
      return shared === undefined ? { url: url.href } : resolveBare(shared)
    }

    /** By the URL that was asked for: the unit's id, which is the URL after redirects, or why there is none. */
    const outcomes = new Map<string, string | PackageError>()
    const styles = new Map<string, string>()
    const scripts = new Map<string, { readonly script: Script; readonly targets: readonly Target[] }>()

    const visit = (url: string): Fetching<string> =>
      Effect.gen(function* () {
        const file = yield* fetchFile(url)
        if (file.type === 'text/css') styles.set(file.url, yield* inlineStylesheet(file, fetchAsset))
        else if (!scripts.has(file.url)) {
          const script = yield* parse(file, convert)
          scripts.set(file.url, { script, targets: script.imports.map(({ specifier }) => resolve(specifier, file.url)) })
        }
        return file.url
      })

    for (let wave = [entry]; wave.length > 0;) {
      yield* count(wave.length)
      yield* Effect.forEach(
        wave,
        url => Effect.map(Effect.catchIf(visit(url), isAbsent, Effect.succeed), outcome => outcomes.set(url, outcome)),
        { concurrency: AT_ONCE, discard: true },
      )
      const named = [...scripts.values()].flatMap(({ targets }) =>
        targets.flatMap(target => ('url' in target ? [target.url] : [])),
      )
      wave = [...new Set(named)].filter(url => !outcomes.has(url))
    }

    const outcomeOf = (target: Target): string | PackageError =>
      'url' in target ? outcomes.get(target.url)! : 'id' in target ? target.id : target.error

    // What the entry needs in order to start must all be there. What only import() names may be absent, and fails if it is used.
    const needed = new Set([outcomes.get(entry)!])
    for (const outcome of needed) {
      if (typeof outcome !== 'string') return yield* outcome
      const { script, targets = [] } = scripts.get(outcome) ?? {}
      for (const [index, target] of targets.entries()) if (!script?.imports[index]?.lazy) needed.add(outcomeOf(target))
    }

    const units: Unit[] = Array.from(styles, ([id, text]) => ({ id, kind: 'style', text }))
    for (const [id, { script, targets }] of scripts) {
      const ids = targets
        .map(outcomeOf)
        .map((outcome, index) => (typeof outcome === 'string' ? outcome : script.imports[index]!.specifier))
      units.push({ id, kind: 'script', text: scriptText(script.code, ids, id) })
    }
    return { entry: outcomes.get(entry) as string, units, builtIn: [...builtIn] }
  }).pipe(Effect.scoped)
