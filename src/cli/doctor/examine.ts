// Examines a dsh home: the host, and each profile. It changes nothing.
import { join } from 'node:path'
import type { Skipped } from '../../contract/finding.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Dsh, dshVersion } from '../dsh.ts'
import { asText, dig, readData } from './files.ts'
import { absent, byteOrderMark, installationProblems, unreadable } from './installation.ts'
import { presetProblems } from './presets.ts'
import type { Problem } from './problem.ts'
import { composedRows, hasTraces, patchedRows, type Profile, profileNames, readProfile } from './profile.ts'
import { anchored, rememberedSource } from './source.ts'
import { treeProblems } from './tree.ts'

export const TESTED_HOSTS = ['0.1.0-rc.8', '0.2.1-rc.2'] as const

/** The profiles that show a page, and so are taken to be in use. */
const WITH_A_PAGE = ['web', 'desktop']
/** Only the Desktop application loads this profile. dsh refuses the name, and may lack the profile's bundles. */
const isDesktop = (name: string): boolean => name.toLowerCase() === 'desktop'
const MADE_ON_FIRST_USE = ['web', 'headless']

export interface Request {
  readonly dsh: Dsh
  /** The one profile to examine. */
  readonly profile?: string
  /** Where to install from, when a profile no longer knows. */
  readonly from?: string
}

export interface ProfileReport {
  readonly name: string
  readonly inUse: boolean
  /** The plugin's version there. */
  readonly version?: string
  readonly problems: readonly Problem[]
}

export interface Report {
  readonly home: string
  readonly host: { readonly version?: string; readonly problems: readonly Problem[] }
  readonly profiles: readonly ProfileReport[]
  readonly skipped: readonly Skipped[]
}

const versionIn = (packageFolder: string): string | undefined =>
  asText(dig(readData(join(packageFolder, 'package.json')).data, 'version'))

function* hostProblems(version: string | undefined): Iterable<Problem> {
  if (version === undefined || TESTED_HOSTS.some(tested => tested === version)) return
  const [oldest] = TESTED_HOSTS
  // A release comes after its own prereleases.
  const order = (text: string): string => (text.includes('-') ? text : `${text}-z`)
  const tooOld = order(version).localeCompare(order(oldest), 'en', { numeric: true }) < 0
  yield tooOld
    ? { id: 'host-too-old', severity: 'error', message: `The plugin needs dsh ${oldest} or later.`, fix: 'Upgrade dsh.' }
    : {
        id: 'host-untested',
        severity: 'note',
        message: `The plugin is tested on dsh ${TESTED_HOSTS.join(' and ')}.`,
        fix: "If cards misbehave, see the plugin's settings page, which says what is off and why.",
      }
}

async function problemsOf(profile: Profile, source: string | undefined, dsh: Dsh | undefined): Promise<Problem[]> {
  const found = [...byteOrderMark(profile), ...installationProblems(profile, source)]
  const composed = dsh && !isDesktop(profile.name) ? await composedRows(dsh, profile) : patchedRows(profile)
  const rows = typeof composed === 'string' ? patchedRows(profile) : composed
  if (typeof composed === 'string' && !found.some(problem => problem.severity === 'error')) {
    const fix = 'Mend what dsh names, then run the doctor again.'
    found.push({ id: 'profile-broken', severity: 'error', message: `dsh cannot load this profile: ${composed}`, fix })
  }
  return [...found, ...treeProblems(profile, rows), ...presetProblems(profile, rows)]
}

export async function examine({ dsh, profile: only, from }: Request): Promise<Report> {
  const { home } = dsh
  const names = profileNames(home)
  if (only !== undefined && ![...names, ...MADE_ON_FIRST_USE].includes(only)) {
    throw new CannotRun(`${home} has no profile "${only}". It has: ${names.join(', ') || 'none'}.`)
  }
  const shown = names.filter(name => WITH_A_PAGE.includes(name))
  const inUse = only === undefined ? (shown.length > 0 ? shown : ['web']) : [only]
  const all = [...new Set([...inUse, ...names])].map(name => readProfile(home, name))
  const holders = all.filter(hasTraces)
  const elsewhere = holders.flatMap(holder => {
    const source = rememberedSource(holder)
    return source === undefined ? [] : anchored(source, holder.folder)
  })

  const asked = await dshVersion(dsh)
  const runnable = asked.failure === undefined ? dsh : undefined
  // An npm-installed host links its own package into the home.
  const version = runnable ? asked.stdout : versionIn(join(home, 'profiles/node_modules/@deepseek-ai/dsh'))

  async function report(profile: Profile): Promise<ProfileReport> {
    const { name } = profile
    const source = from ?? rememberedSource(profile) ?? elsewhere[0]
    const about = { name, inUse: inUse.includes(name), version: versionIn(profile.installed) }
    const broken = names.includes(name) ? unreadable(profile) : []
    if (broken.length > 0) return { ...about, problems: broken }
    if (hasTraces(profile)) return { ...about, problems: await problemsOf(profile, source, runnable) }
    const others = holders.map(holder => holder.name)
    return { ...about, problems: about.inUse ? [...byteOrderMark(profile), absent(profile, others, source)] : [] }
  }

  const examined = all.filter(({ name }) => only === undefined || name === only)
  const skipped: Skipped[] = runnable
    ? examined
        .filter(profile => isDesktop(profile.name) && hasTraces(profile))
        .map(({ name }) => ({
          what: `whether "${name}" loads, and rows that come from its bundles`,
          why: 'only the Desktop application can load it',
        }))
    : [{ what: 'whether dsh loads each profile, and rows that come from bundles', why: `${asked.failure}. Name it with --dsh` }]
  return {
    home,
    host: { version, problems: [...hostProblems(version)] },
    profiles: await Promise.all(examined.map(report)),
    skipped,
  }
}
