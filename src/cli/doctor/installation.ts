// Checks that a profile declares the plugin, lists it as a bundle, and has its files.
import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { PLUGIN, pluginCommand } from '../dsh.ts'
import { withItem, without, withValue } from './edit.ts'
import { asList, BYTE_ORDER_MARK, isRecord } from './files.ts'
import { edit, INSTALL, type Mend, type Problem } from './problem.ts'
import { insertsPlugin, type Profile } from './profile.ts'
import { isGone, isSamePlace, localPath, outsideLink } from './source.ts'

const BUNDLES = ['dsh', 'profile', 'bundles']
const BUILT_FILES = ['dist/index.js', 'dist/client.js', 'cordis.patch.yml']

/** The files that dsh itself could not read. While there is one, nothing else about the profile can be told. */
export function unreadable({ manifest, workspace, patches }: Profile): Problem[] {
  const shapes = [
    { ...manifest, wrong: !isRecord(manifest.data) && 'it must hold a JSON object' },
    { ...workspace, wrong: false },
    ...patches.map(patch => ({
      ...patch,
      wrong: patch.data != null && asList(patch.data) !== patch.data && 'it must hold a list',
    })),
  ]
  return shapes.flatMap(({ path, problem, wrong }): Problem[] => {
    const cause = problem ?? wrong
    const fix = 'Correct the file, or restore it from a backup.'
    return cause ? [{ id: 'unreadable', severity: 'error', message: `${path} cannot be read: ${cause}`, fix }] : []
  })
}

export function* byteOrderMark({ manifest }: Profile): Iterable<Problem> {
  if (!BYTE_ORDER_MARK.test(manifest.text ?? '')) return
  yield {
    id: 'byte-order-mark',
    severity: 'error',
    message: 'package.json starts with a byte order mark, and dsh cannot read it.',
    fix: 'Save it as UTF-8 without one.',
    mends: [edit(manifest.path, text => text.replace(BYTE_ORDER_MARK, ''))],
  }
}

const declare = ({ manifest }: Profile, source: string): Mend[] => [
  edit(manifest.path, text => withValue(text, ['dependencies', PLUGIN], source)),
  INSTALL,
]
const enlist = ({ manifest }: Profile): Mend => edit(manifest.path, text => withItem(text, BUNDLES, PLUGIN))

const addAgain = (profile: Profile, source: string | undefined): string =>
  source === undefined
    ? `Run "${pluginCommand(profile.name, 'add')} <packed file>", or give the doctor that file with --from.`
    : `Run "${pluginCommand(profile.name, 'add', source)}".`

/** For a profile in use that has no trace of the plugin. `holders` are the profiles that have it. */
export function absent(profile: Profile, holders: readonly string[], source: string | undefined): Problem {
  const exists = profile.manifest.text !== undefined
  const mends = (spec: string): Mend[] =>
    exists ? [enlist(profile), ...declare(profile, spec)] : [{ kind: 'create', source: spec }]
  return {
    id: holders.length > 0 ? 'other-profile' : 'not-added',
    severity: 'error',
    message:
      holders.length > 0
        ? `The plugin is in ${holders.join(' and ')}, but not in ${profile.name}. Each profile needs its own copy.`
        : 'The plugin has not been added to this profile.',
    fix: addAgain(profile, source),
    mends: source === undefined ? undefined : mends(source),
  }
}

function* declaration(profile: Profile, source: string | undefined): Iterable<Problem> {
  const { dependency, folder, installed } = profile
  const remedy = { fix: addAgain(profile, source), mends: source === undefined ? undefined : declare(profile, source) }
  if (dependency === undefined) {
    const message = `${PLUGIN} is missing from "dependencies" in package.json, so the next install removes it.`
    yield { id: 'not-in-dependencies', severity: 'error', message, ...remedy }
  } else if (isGone(dependency, folder)) {
    const message = `The plugin was added from ${localPath(dependency, folder)}, which is gone, so it cannot be installed again.`
    yield { id: 'source-gone', severity: existsSync(installed) ? 'warning' : 'error', message, ...remedy }
  }
}

function* listing(profile: Profile): Iterable<Problem> {
  const byHand = profile.patches.find(insertsPlugin)
  const listed = profile.bundles.includes(PLUGIN)
  if (!listed && !byHand) {
    yield {
      id: 'not-in-bundles',
      severity: 'error',
      message: `${PLUGIN} is missing from "dsh.profile.bundles" in package.json, so dsh does not load it.`,
      fix: `Add "${PLUGIN}" to the end of that list.`,
      mends: [enlist(profile)],
    }
  } else if (listed && byHand) {
    yield {
      id: 'inserted-twice',
      severity: 'error',
      message: `${byHand.path} inserts the plugin, and so does its bundle.`,
      fix: 'Remove that insert. For settings, a row with "id: live-ui" and a "config" is enough.',
    }
  }
}

/** An override may be the last record of where the plugin came from, so it goes only when there is a source without it. */
const overrides = ({ overrides: rows }: Profile, source: string | undefined): Problem[] =>
  rows.map(({ file, path, spec }) => ({
    id: 'leftover-override',
    severity: 'warning',
    message: `${basename(file)} has a row in "${path.slice(0, -1).join('.')}" that pins the plugin to ${spec}, whatever version is added.`,
    fix: 'Remove that row, and install again.',
    mends: source === undefined ? undefined : [edit(file, text => without(text, path)), INSTALL],
  }))

function* files(profile: Profile, source: string | undefined): Iterable<Problem> {
  const { dependency = '', folder, installed, name } = profile
  const link = outsideLink(profile)
  const wanted = dependency.startsWith('link:') && profile.overrides.length === 0 ? localPath(dependency, folder) : undefined
  const reinstall =
    source === undefined
      ? { fix: addAgain(profile, source) }
      : { fix: `Run "${pluginCommand(name, 'install')}".`, mends: [INSTALL] }

  if (profile.link !== undefined && !existsSync(installed)) {
    yield {
      id: 'stale-link',
      severity: 'error',
      message: `node_modules/${PLUGIN} links to ${profile.link}, which is gone.`,
      ...reinstall,
    }
  } else if (link !== undefined && wanted !== undefined && !isSamePlace(link, wanted)) {
    yield {
      id: 'stale-link',
      severity: 'error',
      message: `node_modules/${PLUGIN} links to ${link}, not to ${wanted}.`,
      ...reinstall,
    }
  } else if (!existsSync(installed)) {
    const missing = existsSync(join(folder, 'node_modules')) ? `node_modules/${PLUGIN}` : 'node_modules'
    yield { id: 'not-installed', severity: 'error', message: `The profile has no ${missing}.`, ...reinstall }
  } else {
    const lacking = BUILT_FILES.filter(file => !existsSync(join(installed, file)))
    const remedy = link === undefined ? reinstall : { fix: `Run "npm install" and "npm run build" in ${link}.` }
    if (lacking.length > 0)
      yield { id: 'incomplete', severity: 'error', message: `The plugin lacks ${lacking.join(', ')}.`, ...remedy }
  }
}

/** `source` is where the plugin can be installed from, if that is known. */
export const installationProblems = (profile: Profile, source: string | undefined): Problem[] => [
  ...declaration(profile, source),
  ...listing(profile),
  ...overrides(profile, source),
  ...files(profile, source),
]
