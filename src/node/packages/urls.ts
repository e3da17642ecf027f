// Specifiers to URLs in esm.sh's forms: <cdn>/<name>[@<version>][/<path>]?<options>.
import { REACT_MODULES } from '../../contract/provided.ts'
import { parsePackagePath, plainSpecifier } from '../../compiler/specifiers.ts'

/** `external` leaves React's imports bare, for the frame to answer. With no `target`, the CDN would build for Node. */
const MODULE_OPTIONS = 'external=react,react-dom&target=es2022'

/** The CDN serves these as they are. */
const RAW_FILE = /\.(?:css|json|png|jpe?g|gif|webp|avif|svg|woff2?|mp3|wav|ogg)$/i

const baseOf = (cdn: string): string => `${cdn.replace(/\/+$/, '')}/`

/** A card may spell out a URL on the configured CDN. It then means the package path in it. */
export const withoutCdn = (cdn: string, specifier: string): string =>
  cdn !== 'off' && specifier.startsWith(baseOf(cdn)) ? specifier.slice(baseOf(cdn).length) : specifier

/** Of the specifier's own query, only a lone `?css` counts: it asks for the styles that the package's scripts import. */
export function packageUrl(cdn: string, specifier: string): string | undefined {
  const path = parsePackagePath(specifier)
  if (!path) return undefined
  const { name, version, subpath } = path
  const url = new URL(`${baseOf(cdn)}${name}${version === undefined ? '' : `@${version}`}${subpath}`)
  if (!RAW_FILE.test(subpath)) url.search = specifier.endsWith('?css') ? `css&${MODULE_OPTIONS}` : MODULE_OPTIONS
  return url.href
}

/** The one of React's modules that a specifier means, whatever version it names. */
export const reactModule = (specifier: string): string | undefined =>
  REACT_MODULES.find(name => name === plainSpecifier(specifier))

/** The one of React's modules that a URL is a build of, as in /react@19.2.0/es2022/jsx-runtime.mjs. */
export function reactModuleAt(url: URL): string | undefined {
  const [, name, subpath = ''] = /^\/(?:v\d+\/|stable\/)?\*?(react(?:-dom)?)(?:@[^/]+)?(\/.*)?$/.exec(url.pathname) ?? []
  if (name === undefined) return undefined
  const file = subpath.slice(subpath.lastIndexOf('/') + 1).replace(/(?:\.development)?\.m?js$/, '')
  return reactModule(file === '' || file === name ? name : `${name}/${file}`)
}

/** A file of a package as it was published. */
export const rawUrl = (cdn: string, path: string): string => new URL(`${baseOf(cdn)}${path}?raw`).href
