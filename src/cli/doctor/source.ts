// Where a profile's copy of the plugin came from, or could come from again.
import { existsSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { PLUGIN } from '../dsh.ts'
import { asText, dig, readData } from './files.ts'
import type { Profile } from './profile.ts'

const LOCAL = /^(file:|link:|(?=\.{0,2}\/))(.+)$/

/** The file or folder that a dependency's spec names, if it names one. */
export function localPath(spec: string, from: string): string | undefined {
  const path = LOCAL.exec(spec)?.[2]
  return path === undefined ? undefined : resolve(from, path)
}

export function isGone(spec: string, from: string): boolean {
  const path = localPath(spec, from)
  return path !== undefined && !existsSync(path)
}

/** A spec that means the same from any folder. As in pnpm, a bare folder is linked. */
export function anchored(spec: string, from: string): string {
  const path = localPath(spec, from) ?? (existsSync(resolve(from, spec)) ? resolve(from, spec) : undefined)
  if (path === undefined) return spec
  return `${spec.startsWith('file:') || /\.(tgz|tar\.gz)$/.test(path) ? 'file' : 'link'}:${path}`
}

/** A link to somewhere outside the profile, as opposed to one of pnpm's own. */
export const outsideLink = ({ link, folder }: Profile): string | undefined =>
  link?.startsWith(join(folder, 'node_modules')) ? undefined : link

export const isSamePlace = (first: string, second: string): boolean =>
  existsSync(first) && existsSync(second) && realpathSync(first) === realpathSync(second)

/** The best source that the profile still remembers and that still exists. */
export function rememberedSource(profile: Profile): string | undefined {
  const locked = ['pnpm-lock.yaml', 'node_modules/.pnpm/lock.yaml'].map(file =>
    asText(dig(readData(join(profile.folder, file)).data, 'importers', '.', 'dependencies', PLUGIN, 'specifier')),
  )
  const link = outsideLink(profile)
  const specs = [profile.dependency, ...profile.overrides.map(({ spec }) => spec), ...locked, link && `link:${link}`]
  // In an override, "-" drops the package and "$name" points at a dependency.
  return specs.find(spec => spec !== undefined && !/^[-$]/.test(spec) && !isGone(spec, profile.folder))
}
