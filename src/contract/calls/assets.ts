// The scripts that the page loads on demand.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'

export const ReadAsset = defineCall({
  name: 'assets.read',
  input: Schema.Struct({ name: Schema.Literal('frame', 'engine') }),
  output: Schema.String,
})

/** A script that the page sends into a card's frame. */
export const ReadFrameTool = defineCall({
  name: 'assets.frameTool',
  input: Schema.Struct({ name: Schema.Literal('inspector', 'picture') }),
  output: Schema.String,
})

/** A part of the page's own code, which the build split off at an `import()`. */
export const ReadChunk = defineCall({
  name: 'assets.chunk',
  input: Schema.Struct({ name: Schema.String.pipe(Schema.pattern(/^[\w-]+\.js$/)) }),
  output: Schema.String,
})

/** The name by which built page code calls the chunk loader, where its source has an `import()`. */
export const LOAD_CHUNK = 'liveUiLoadChunk'
