// Which capability modules a card can use on this host, and why not.
import * as Schema from 'effect/Schema'
import { DSH_MODULES } from './provided.ts'

export type DshModule = keyof typeof DSH_MODULES

export const Offer = Schema.Struct({
  module: Schema.Literal(...(Object.keys(DSH_MODULES) as DshModule[])),
  /** `off`: a setting says no. `missing`: the host lacks a service. */
  state: Schema.Literal('on', 'off', 'missing'),
  /** The name of that setting, or of those services with any cause of failure. */
  reason: Schema.optional(Schema.String),
})
export type Offer = typeof Offer.Type

export const modulesOn = (offers: readonly Offer[]): DshModule[] =>
  offers.filter(offer => offer.state === 'on').map(offer => offer.module)
