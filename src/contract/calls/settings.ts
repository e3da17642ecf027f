// What the page needs to know of the settings.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { SettingsValues } from '../settings.ts'

/** Sends the values in force, then again after each change. It never ends by itself. */
export const WatchSettings = defineCall({
  name: 'settings.watch',
  input: Schema.Struct({}),
  piece: SettingsValues,
  output: Schema.Null,
})
