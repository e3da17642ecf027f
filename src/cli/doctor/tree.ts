// Checks the plugin's place in the host's tree: that its row is on, that its settings hold, and that no rival takes its fence.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { CARD_LANGUAGE } from '../../markdown/fences.ts'
import { readSettings, SETTINGS_ID } from '../../contract/settings.ts'
import { PLUGIN, pluginCommand } from '../dsh.ts'
import { withValue } from './edit.ts'
import { asList, asRecord, asText, dig, readData } from './files.ts'
import { edit, type Problem } from './problem.ts'
import { patchedRows, type Profile, type Row } from './profile.ts'

/** While the plugin is not loaded, dsh composes no such row, but the patches already say what it will be. */
const ownRow = (profile: Profile, rows: readonly Row[]): Row | undefined =>
  [...rows, ...patchedRows(profile)].find(row => row.id === SETTINGS_ID)

function* disabled(profile: Profile, rows: readonly Row[]): Iterable<Problem> {
  if (ownRow(profile, rows)?.disabled !== true) return
  const places = profile.patches.flatMap(({ path, data }) =>
    asList(data).flatMap((row, index) =>
      dig(row, 'id') === SETTINGS_ID && dig(row, 'disabled') === true ? { path, index } : [],
    ),
  )
  const mends = places.map(({ path, index }) => edit(path, text => withValue(text, [index, 'disabled'], false)))
  yield {
    id: 'disabled',
    severity: 'error',
    message: `The row "${SETTINGS_ID}" is disabled${places[0] ? ` in ${places[0].path}` : ''}.`,
    fix: 'Set "disabled: false" on it.',
    mends: mends.length > 0 ? mends : undefined,
  }
}

/** Older hosts keep what the settings page saved in the home's settings.yaml. */
function settings(profile: Profile, rows: readonly Row[]): Problem[] {
  const saved = dig(readData(join(profile.home, 'settings.yaml')).data, SETTINGS_ID)
  const stored = Object.entries({ ...asRecord(ownRow(profile, rows)?.config), ...asRecord(saved) }).filter(
    ([, value]) => value !== null,
  )
  const fix = `Correct it on the settings page, or in the "config" of the row "${SETTINGS_ID}".`
  return readSettings(Object.fromEntries(stored)).problems.map(({ message }) => ({
    id: 'bad-setting',
    severity: 'warning',
    message,
    fix,
  }))
}

/** Told by its browser half's text, so that a fork under another name is found too. */
function claimsFence({ manifest }: Profile, name: string): boolean {
  try {
    const script = readFileSync(createRequire(manifest.path).resolve(`${name}/client`), 'utf8')
    return script.includes(CARD_LANGUAGE) || script.includes(CARD_LANGUAGE.replace('/', '\\/'))
  } catch {
    // It has no browser half.
    return false
  }
}

function rivals(profile: Profile, rows: readonly Row[]): Problem[] {
  const named = [...profile.bundles, ...rows.map(row => row.name)].flatMap(name => asText(name) ?? [])
  const others = [...new Set(named)].filter(name => name !== PLUGIN && !name.startsWith('@deepseek-ai/'))
  const isOff = (name: string): boolean => rows.find(row => row.name === name)?.disabled === true
  return others
    .filter(name => !isOff(name) && claimsFence(profile, name))
    .map(name => ({
      id: 'fence-claimed',
      severity: 'error',
      message: `The plugin ${name} also claims ${CARD_LANGUAGE} fences. With both on, a card may be drawn twice, or outside its sandbox.`,
      fix: `Keep one. To keep ${PLUGIN}, run "${pluginCommand(profile.name, 'remove', name)}".`,
    }))
}

export const treeProblems = (profile: Profile, rows: readonly Row[]): Problem[] => [
  ...disabled(profile, rows),
  ...settings(profile, rows),
  ...rivals(profile, rows),
]
