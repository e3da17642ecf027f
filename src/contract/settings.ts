// The plugin's settings: the `config` of its row.
import * as Schema from 'effect/Schema'

export const SettingsValues = Schema.Struct({
  exec: Schema.Literal('ask', 'allow', 'off'),
  ai: Schema.Boolean,
  web: Schema.Boolean,
  cdn: Schema.String,
  network: Schema.Array(Schema.String),
  repairRounds: Schema.Number,
  shareState: Schema.Boolean,
})
export type SettingsValues = typeof SettingsValues.Type

export const DEFAULT_SETTINGS: SettingsValues = {
  exec: 'ask',
  ai: true,
  web: true,
  cdn: 'https://esm.sh',
  network: [],
  repairRounds: 2,
  shareState: true,
}
