// Repair: how the page tells of a card's fault, and learns what became of it.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { FAULT_KINDS } from '../source.ts'
import { SourceSchema } from './source.ts'
import { PlaceSchema } from './versions.ts'

/** A card or a patch of a reply, or a canvas. */
export const CardRef = Schema.Union(PlaceSchema, Schema.Struct({ canvas: Schema.String }))
export type CardRef = typeof CardRef.Type

export const nameOfCard = (card: CardRef): string =>
  'canvas' in card ? `canvas ${card.canvas}` : `${card.turn}.${card.step}.${card.index}`

const Fault = Schema.Struct({
  kind: Schema.Literal(...FAULT_KINDS),
  message: Schema.String,
  position: Schema.optional(Schema.Struct({ file: Schema.String, line: Schema.Int, column: Schema.Int })),
})

const Source = Schema.Struct({ ...SourceSchema.fields, phase: Schema.Literal('complete') })

const Failed = Schema.Struct({ chat: Schema.String, card: CardRef, source: Source, fault: Fault })
export type Failed = typeof Failed.Type

/**
 * `waiting`: the model will be told. `repairing`: it has been told, and is at work.
 * `manual`: nothing more happens unless the reader asks.
 */
export const RepairState = Schema.Literal('waiting', 'repairing', 'manual')
export type RepairState = typeof RepairState.Type

/** The report stands while the call is open: ending it withdraws a report that has not gone out. It never ends by itself. */
export const ReportFault = defineCall({ name: 'repair.report', input: Failed, piece: RepairState, output: Schema.Null })

/** The reader asks for a repair, whatever rounds are left. */
export const RequestFix = defineCall({ name: 'repair.fix', input: Failed, output: Schema.Null })

/** The checker's first error in a source that does not compile or link. */
export const ExplainFault = defineCall({ name: 'repair.explain', input: Source, output: Schema.NullOr(Fault) })
