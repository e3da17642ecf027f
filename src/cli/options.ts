// The options of the commands that run cards, and where those keep the packages that they fetch.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { DEFAULT_SETTINGS, toCdn } from '../contract/settings.ts'
import { UsageError } from './command.ts'

export const CDN_OPTION = {
  cdn: { value: 'URL|off', help: `Where packages that are not built in come from (default: ${DEFAULT_SETTINGS.cdn})` },
} as const

export const SERVE_OPTIONS = {
  ...CDN_OPTION,
  workspace: { value: 'DIR', help: 'Let cards read and query the files in this folder. They cannot write' },
} as const

/** The values of `SERVE_OPTIONS`. */
export interface ServeValues {
  readonly cdn?: string
  readonly workspace?: string
}

export function cdnOf(given: string | undefined): string {
  const cdn = toCdn(given ?? DEFAULT_SETTINGS.cdn)
  if (cdn === undefined) throw new UsageError(`--cdn takes an http(s) URL or "off", not "${given}".`)
  return cdn
}

export function cacheFolder(): string {
  const usual = process.platform === 'darwin' ? join(homedir(), 'Library/Caches') : join(homedir(), '.cache')
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || usual, 'dsh-live-ui')
}
