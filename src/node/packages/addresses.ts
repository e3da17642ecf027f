// Reads the URLs that esm.sh answers with. One module of a package can have many of them:
//
//   /lib@^1.2.0/sub?target=es2022          an entry, which only re-exports whichever build satisfies it today
//   /lib@1.4.0/es2022/sub.mjs              a build
//   /lib@1.4.0/X-ZXJlYWN0/es2022/sub.mjs   the same build, made with other options
import valid from 'semver/functions/valid.js'

export interface Address {
  readonly name: string
  /** Exact for a build. An entry may have a range, a tag or none. */
  readonly version: string | undefined
  /** As an import spells it: empty, or starting with a slash. */
  readonly subpath: string
  readonly isBuild: boolean
}

const PACKAGE = /^\/(?:v\d+\/|stable\/)?\*?((?:@[^/]+\/)?[^/@]+)(?:@([^/]+))?(\/.*)?$/
const BUILD = /^(?:\/X-[\w-]+)?\/es(?:\d{4}|next)\/(.+)\.mjs$/

/** The main build is named after the package, so a subpath of that name gets two underscores. */
function subpathOf(name: string, file: string): string {
  const main = name.replace(/^.*\/|\.js$/g, '')
  return file === main ? '' : `/${file === `__${main}` ? main : file}`
}

/** Undefined for an id that is not a URL, such as one of React's modules. */
export function addressOf(cdn: string, id: string): Address | undefined {
  const url = URL.parse(id)
  if (url?.origin !== new URL(cdn).origin) return undefined
  const prefix = new URL(cdn).pathname.replace(/\/+$/, '')
  const path = (url.pathname.startsWith(`${prefix}/`) ? url.pathname.slice(prefix.length) : url.pathname)
    .replace(/%[2-7][\dA-F]/gi, decodeURIComponent)
    .replace(/^\/jsr\/@([^/]+)\//, '/@jsr/$1__')
  const [, name, version, rest = ''] = PACKAGE.exec(path) ?? []
  if (name === undefined) return undefined
  const file = valid(version) ? BUILD.exec(rest)?.[1] : undefined
  return { name, version, subpath: file === undefined ? rest : subpathOf(name, file), isBuild: file !== undefined }
}
