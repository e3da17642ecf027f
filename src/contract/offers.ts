// A capability module as the page knows it: plain data, which the registry derives from the module's definition.
import * as Schema from 'effect/Schema'

/** Text for the reader, in each language of the interface. */
export const Words = Schema.Struct({ en: Schema.String, zh: Schema.String })
export type Words = typeof Words.Type

export const CallInfo = Schema.Struct({
  /** `read` is harmless to repeat, and runs at once. `write` changes or spends something, so it waits for the complete source. */
  effect: Schema.Literal('read', 'write'),
  /** What one Allow covers: all of the module's calls, this call, or this call with the same subject. `none` never asks. */
  approval: Schema.Literal('none', 'module', 'call', 'subject'),
  /** The field of the input that Activity and the Allow bar show. Without one they show the whole input. */
  subject: Schema.optional(Schema.String),
  /** Its name in Activity. */
  label: Words,
  /** The heading of its Allow bar. */
  question: Words,
  /** Whether it gets a row in Activity. */
  logged: Schema.Boolean,
  /** Its Allow bar offers to allow this exact subject for good, for all of the module's calls that have this flag. */
  rememberable: Schema.optional(Schema.Boolean),
  /** From its first piece until its end, the card shows a Stop button. */
  stoppable: Schema.optional(Schema.Boolean),
  /** It answers with pieces. */
  streams: Schema.Boolean,
  answeredBy: Schema.Literal('node', 'page'),
})
export type CallInfo = typeof CallInfo.Type

export const Offer = Schema.Struct({
  /** What a card imports, such as `$dsh/fs`. */
  module: Schema.String,
  /** `off`: a setting says no. `missing`: the host lacks a service, or the module could not start. */
  state: Schema.Literal('on', 'off', 'missing'),
  /** The name of that setting, or of those services with any cause of failure. */
  reason: Schema.optional(Schema.String),
  /** What it lets a card do, as an imperative: "Run commands". */
  title: Words,
  hint: Words,
  /** Without `choices` it is a switch. */
  setting: Schema.optional(
    Schema.Struct({ key: Schema.String, value: Schema.Unknown, choices: Schema.optional(Schema.Array(Schema.String)) }),
  ),
  calls: Schema.Record({ key: Schema.String, value: CallInfo }),
})
export type Offer = typeof Offer.Type

export const modulesOn = (offers: readonly Offer[]): string[] =>
  offers.filter(offer => offer.state === 'on').map(offer => offer.module)
