// The scripts that the page loads on demand.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

export const ReadAsset = defineCall({
  name: 'assets.read',
  input: Schema.Struct({ name: Schema.Literal('frame', 'engine') }),
  output: Schema.String,
})
