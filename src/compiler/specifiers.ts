// What an import specifier means: a package path, and perhaps a built-in module. Models spell both in many ways.
import { LIBRARY_MODULES } from '../contract/libraries.ts'

export interface PackagePath {
  readonly name: string
  readonly version?: string
  /** Empty, or starting with a slash. */
  readonly subpath: string
}

export interface BuiltIn {
  /** A specifier of the table. */
  readonly module: string
  /** The export that the path names, as the path spells it. The module may not have it. */
  readonly member?: string
}

/** Public CDNs whose URLs hold an npm package path. Only the path is used: these hosts are never asked. */
const PACKAGE_PREFIX =
  /^(?:npm:\/?|https?:\/\/(?:esm\.sh(?:\/v\d+|\/stable)?|esm\.run|unpkg\.com|cdn\.skypack\.dev|cdn\.jsdelivr\.net\/npm)\/\*?)/

// No part admits `%`, `&`, `\` or a leading dot, so a path cannot leave its package with `..`, or carry options for the CDN.
const PACKAGE_PATH = /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@([\w.^~<>=*+-]+))?((?:\/[\w@$+-][\w.@$+~-]*)*)\/?$/i
const LONGEST_SPECIFIER = 300

/** How a path into a project's own source starts: `@/`, `~/`, `src/`, `/` or `../`. */
const PROJECT_ROOT = /^(?:[@~]\/|\/?src\/|\/|(?:\.\.?\/)+)/

export const isProjectPath = (specifier: string): boolean => PROJECT_ROOT.test(specifier)

/** Undefined for anything that is not a path within an npm package. A query is dropped. */
export function parsePackagePath(specifier: string): PackagePath | undefined {
  if (specifier.length > LONGEST_SPECIFIER || isProjectPath(specifier)) return undefined
  const path = specifier
    .replace(PACKAGE_PREFIX, '')
    .replace(/^jsr:/, 'jsr/')
    .replace(/(?:\/\+esm)?(?:\?.*)?$/, '')
  const [, name, version, subpath = ''] = PACKAGE_PATH.exec(path) ?? []
  return name === undefined ? undefined : { name, version, subpath }
}

const withoutExtension = (path: string): string => path.replace(/(?:\/index)?\.(?:[mc]?js|[jt]sx?)$/, '')

/** The specifier with no prefix, version or script extension. A path in the project comes back starting with `@/`. */
export function plainSpecifier(specifier: string): string {
  if (isProjectPath(specifier)) {
    const path = withoutExtension(specifier.replace(PROJECT_ROOT, '').replace(/^src\//, ''))
    // `ui/DropdownMenu` is a common spelling of `components/ui/dropdown-menu`.
    return `@/${path
      .replace(/^ui\//, 'components/ui/')
      .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
      .toLowerCase()}`
  }
  const path = parsePackagePath(specifier)
  return path ? path.name + withoutExtension(path.subpath) : specifier
}

/** Any version gets the built-in one. Ask about a relative specifier only when the card has no such file of its own. */
export function findBuiltIn(specifier: string): BuiltIn | undefined {
  const plain = plainSpecifier(specifier)
  const whole = LIBRARY_MODULES.find(module => module.specifier === plain || module.aliases?.includes(plain))
  if (whole) return { module: whole.specifier }
  for (const module of LIBRARY_MODULES) {
    const member = module.members?.exec(plain)?.[1]
    if (member !== undefined) return { module: module.specifier, member }
  }
  return undefined
}
