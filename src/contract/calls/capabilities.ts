// How the page learns of the capability modules, and passes on a card's calls to them.
import * as Schema from 'effect/Schema'
import { type CallSpec, defineCall } from '../call.ts'
import { Offer } from '../offers.ts'

/** Sends every registered module, then again after each change. It never ends by itself. */
export const WatchOffers = defineCall({
  name: 'capabilities.watch',
  input: Schema.Struct({}),
  piece: Schema.Array(Offer),
  output: Schema.Null,
})

/** The card supplies `input`. The page adds the rest, so a card cannot choose its chat or approve itself. */
const CardRequest = Schema.Struct({ chat: Schema.String, approved: Schema.Boolean, input: Schema.Unknown })
export type CardRequest = typeof CardRequest.Type

/** One call of one module. Its name is such as `$dsh/fs.readFile`. */
export const capabilityCall = (module: string, name: string, streams: boolean): CallSpec<CardRequest, unknown, unknown> => ({
  name: `${module}.${name}`,
  input: CardRequest,
  output: Schema.Unknown,
  piece: streams ? Schema.Unknown : undefined,
})

/** The code with which the node half refuses a call that needs approval and has none. The page then asks the reader. */
export const APPROVAL_REQUIRED = 'APPROVAL_REQUIRED'
