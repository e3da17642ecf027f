// What esm.sh's server answers for the packages of a small registry. Each form was compared with that server's own answers.
import { extname, posix } from 'node:path'
import { maxSatisfying, valid } from 'semver'

export interface Published {
  name: string
  version: string
  /** Peers too. */
  dependencies?: Record<string, string>
  /** ES modules by subpath, where the main one is ''. They import each other by the package's name. */
  modules?: Record<string, string | { buildError: string }>
  /** Other files, by path. */
  files?: Record<string, string | Uint8Array>
  /** Further fields of its package.json. */
  manifest?: object
}

export type Answer = { status: number; text: string } | { location: string } | { path: string; body: string | Uint8Array }

const PATH = /^\/((?:@[^/]+\/)?[^/@]+)(?:@([^/]+))?(.*)$/
const BUILD = /^(?:\/X-([\w-]+))?\/es2022\/(.+)\.mjs$/
const IMPORT = /(?<=\b(?:from|import)\s*\(?["'])[^"'./][^"']*/g

const mainFile = (name: string) => posix.basename(name).replace(/\.js$/, '')

/** The options are part of a build's path, so a package has one path for each set of them. */
function buildPath({ name, version }: Published, subpath: string, external: string[]) {
  const options = external.length > 0 ? `/X-${Buffer.from(`e${external.toSorted()}`).toString('base64url')}` : ''
  return `/${name}@${version}${options}/es2022${subpath || `/${mainFile(name)}`}.mjs`
}

export function answerAsEsmSh(registry: Published[], url: URL): Answer {
  function find(name: string, range = '*') {
    const all = registry.filter(each => each.name === name)
    const versions = all.map(each => each.version)
    return all.find(each => each.version === maxSatisfying(versions, range === 'latest' ? '*' : range))
  }

  const reaches = (from: Published, name: string, seen = [from]) =>
    Object.entries(from.dependencies ?? {}).some(([each, range]) => {
      const next = find(each, range)
      return each === name || (next && !seen.includes(next) && reaches(next, name, [...seen, next]))
    })

  /** A dependency gets only the externals that it uses, whereas the package that was asked for keeps them all. */
  function importPath(importer: Published, specifier: string, external: string[]) {
    const [, name, , subpath] = PATH.exec(`/${specifier}`)!
    if (external.includes(name)) return specifier
    if (name === importer.name) return buildPath(importer, subpath, external)
    const range = importer.dependencies?.[name] ?? 'latest'
    const target = find(name, range) ?? { name, version: range }
    const kept = external.filter(each => reaches(target, each))
    if (valid(range)) return buildPath(target, subpath, kept)
    return `/${name}@${range.replaceAll(' ', '%20')}${subpath}?${kept.length > 0 ? `external=${kept}&` : ''}target=es2022`
  }

  const [, name, range, rest = ''] = PATH.exec(decodeURIComponent(url.pathname)) ?? []
  const found = find(name, range)
  if (!found) return { status: 404, text: 'package not found' }

  const [, options, file] = BUILD.exec(rest) ?? []
  if (!file && (url.searchParams.has('raw') || /\.(?:css|json|png|md|txt)$/.test(rest))) {
    if (range !== found.version) return { location: `/${name}@${found.version}${rest}${url.search}` }
    const files = { 'package.json': JSON.stringify({ name, version: found.version, ...found.manifest }), ...found.files }
    // It does not unpack a file that has no extension.
    const body = extname(rest) ? files[rest.slice(1)] : undefined
    return body === undefined ? { status: 404, text: 'File Not Found' } : { path: rest, body }
  }

  const subpath = file === undefined ? rest.replace(/\.m?js$/, '') : file === mainFile(name) ? '' : `/${file}`
  const listed =
    file === undefined ? url.searchParams.get('external') : options && Buffer.from(options, 'base64url').toString().slice(1)
  const external = listed ? listed.split(',') : []
  const source = found.modules?.[subpath]
  if (source === undefined) return { status: 404, text: 'could not resolve build entry' }
  if (typeof source !== 'string') return { status: 500, text: `esbuild: ${source.buildError}` }

  const heading = `/* esm.sh - ${name}@${found.version}${subpath} */\n`
  if (file) return { path: rest, body: heading + source.replace(IMPORT, specifier => importPath(found, specifier, external)) }

  // An entry is not redirected to its version. It names the build's static imports, so that a browser can fetch them early.
  const early = [...source.matchAll(IMPORT)]
    .filter(({ index }) => source[index - 2] !== '(')
    .map(([specifier]) => importPath(found, specifier, external))
    .filter(path => path.startsWith('/'))
  const build = buildPath(found, subpath, external)
  const lines = [...early.map(path => `import "${path}";`), `export * from "${build}";`]
  if (/\bexport default\b|\bas default\b/.test(source)) lines.push(`export { default } from "${build}";`)
  return { path: 'entry.mjs', body: heading + lines.join('\n') }
}
