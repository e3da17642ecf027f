// What the page needs to know of the settings.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { Offer } from '../offers.ts'
import { SettingProblem, SettingsValues } from '../settings.ts'

/** Sends the values in force, then again after each change. It never ends by itself. */
export const WatchSettings = defineCall({
  name: 'settings.watch',
  input: Schema.Struct({}),
  piece: SettingsValues,
  output: Schema.Null,
})

export const HostStatus = Schema.Struct({
  values: SettingsValues,
  problems: Schema.Array(SettingProblem),
  offers: Schema.Array(Offer),
  /** What is wrong with what other plugins have registered. */
  pluginProblems: Schema.Array(Schema.String),
})
export type HostStatus = typeof HostStatus.Type

/** What the settings page reports: now, then again after each change. It never ends by itself. */
export const WatchStatus = defineCall({
  name: 'settings.status',
  input: Schema.Struct({}),
  piece: HostStatus,
  output: Schema.Null,
})
