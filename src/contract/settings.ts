// The plugin's settings: the `config` of its row, and how stored values are read.
import * as Schema from 'effect/Schema'

export const EXEC_MODES = ['ask', 'allow', 'off'] as const
export const TOOLS_MODES = ['ask', 'off'] as const

export const SettingsValues = Schema.Struct({
  exec: Schema.Literal(...EXEC_MODES),
  ai: Schema.Boolean,
  web: Schema.Boolean,
  tools: Schema.Literal(...TOOLS_MODES),
  cdn: Schema.String,
  network: Schema.Array(Schema.String),
  repairRounds: Schema.Number,
  shareState: Schema.Boolean,
  modelTools: Schema.Boolean,
})
export type SettingsValues = typeof SettingsValues.Type

export const DEFAULT_SETTINGS: SettingsValues = {
  exec: 'ask',
  ai: true,
  web: true,
  tools: 'ask',
  cdn: 'https://esm.sh',
  network: [],
  repairRounds: 2,
  shareState: true,
  modelTools: true,
}

/** The id of the plugin's row, which is also its settings namespace. */
export const SETTINGS_ID = 'live-ui'
export const MOST_REPAIR_ROUNDS = 10

function httpUrl(value: unknown): URL | undefined {
  try {
    const url = new URL(typeof value === 'string' ? value : '')
    return /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash ? url : undefined
  } catch {
    return undefined
  }
}

/** An origin goes into a Content-Security-Policy, so it holds nothing but a scheme, a plain host name and a port. */
export function toOrigin(value: unknown): string | undefined {
  const url = httpUrl(value)
  return url?.pathname === '/' && /^[a-z0-9-]+(\.[a-z0-9-]+)*$/.test(url.hostname) ? url.origin : undefined
}

export const toCdn = (value: unknown): string | undefined => (value === 'off' ? value : httpUrl(value)?.href.replace(/\/+$/, ''))

export const toRounds = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= MOST_REPAIR_ROUNDS ? value : undefined

const toExecMode = (value: unknown): SettingsValues['exec'] | undefined => EXEC_MODES.find(mode => mode === value)

/** A stored value that was not taken, or a key that is no setting. */
export const SettingProblem = Schema.Struct({ key: Schema.String, found: Schema.String, message: Schema.String })
export type SettingProblem = typeof SettingProblem.Type

export interface ReadSettings {
  readonly values: SettingsValues
  readonly problems: readonly SettingProblem[]
}

const quoted = (value: unknown): string => String(JSON.stringify(value)).slice(0, 80)

/** Never fails. A bad value is named in `problems`, and replaced by one that allows no more than its author can have meant. */
export function readSettings(stored: Readonly<Record<string, unknown>>): ReadSettings {
  const problems: SettingProblem[] = []
  const complain = (key: string, found: unknown, message: string): void =>
    void problems.push({ key, found: quoted(found), message: `The setting ${quoted(key)} ${message}` })

  function read<Key extends keyof SettingsValues>(
    key: Key,
    parse: (value: unknown) => SettingsValues[Key] | undefined,
    expected: string,
    cautious: SettingsValues[Key],
  ): SettingsValues[Key] {
    const found = stored[key] ?? DEFAULT_SETTINGS[key]
    const value = parse(found)
    if (value === undefined) complain(key, found, `must be ${expected}, not ${quoted(found)}. Using ${quoted(cautious)}.`)
    return value ?? cautious
  }

  function toOrigins(list: unknown): string[] | undefined {
    if (!Array.isArray(list)) return undefined
    for (const entry of list.filter(entry => !toOrigin(entry)))
      complain('network', entry, `takes origins such as https://example.com, not ${quoted(entry)}. That one is left out.`)
    return [...new Set(list.flatMap(entry => toOrigin(entry) ?? []))]
  }

  const flag = (key: 'ai' | 'web' | 'shareState' | 'modelTools'): boolean =>
    read(key, value => (typeof value === 'boolean' ? value : undefined), 'true or false', false)

  const values: SettingsValues = {
    exec: read('exec', toExecMode, 'ask, allow or off', stored.exec === false ? 'off' : 'ask'),
    ai: flag('ai'),
    web: flag('web'),
    tools: read('tools', value => TOOLS_MODES.find(mode => mode === value), 'ask or off', stored.tools === false ? 'off' : 'ask'),
    cdn: read('cdn', toCdn, 'off or an http(s) URL', 'off'),
    network: read('network', toOrigins, 'a list of origins', []),
    repairRounds: read('repairRounds', toRounds, `a whole number from 0 to ${MOST_REPAIR_ROUNDS}`, DEFAULT_SETTINGS.repairRounds),
    shareState: flag('shareState'),
    modelTools: flag('modelTools'),
  }
  for (const [key, found] of Object.entries(stored))
    if (!Object.hasOwn(values, key)) complain(key, found, `does not exist. There are: ${Object.keys(values).join(', ')}.`)
  return { values, problems }
}
