// Inspection: the node half has a page look at a card, and the reader points at part of one.
import * as Schema from 'effect/Schema'
import { defineCall } from '../call.ts'
import { FAULT_KINDS } from '../source.ts'
import { SourceSchema } from './source.ts'
import { Changes } from './state.ts'

const text = Schema.String
const texts = Schema.Array(text)
const optional = <A>(schema: Schema.Schema<A>): Schema.optional<Schema.Schema<A>> => Schema.optional(schema)

export const Scheme = Schema.Literal('light', 'dark')
export const Position = Schema.Struct({ file: text, line: Schema.Int, column: Schema.Int })
export const Fault = Schema.Struct({ kind: Schema.Literal(...FAULT_KINDS), message: text, position: optional(Position) })

export const Action = Schema.Struct({
  click: optional(text),
  fill: optional(text),
  value: optional(Schema.Union(text, Schema.Number, Schema.Boolean)),
  press: optional(text),
  wait: optional(Schema.Number),
})

/** An element as words: its tag, and its text or name. */
export const Described = { tag: text, text }
/** What a probe says of an element. */
export const Remark = { ...Described, rule: text, message: text, fix: text }

export const Inspection = Schema.Struct({
  /** The card that the reader has, or a scratch copy that started with their state or without it. */
  of: Schema.Literal('reader', 'copy', 'fresh copy'),
  width: Schema.Finite,
  height: Schema.Finite,
  theme: Scheme,
  /** What came of each action. */
  actions: texts,
  outline: texts,
  faults: Schema.Array(Fault),
  console: texts,
  findings: Schema.Array(Schema.Struct({ ...Remark, position: optional(Position) })),
  /** The calls that have not been answered. */
  waiting: texts,
  skipped: texts,
  /** A PNG, in base64. */
  picture: optional(text),
})
export type Inspection = typeof Inspection.Type

/** A card, by what it runs: that holds whichever place or name the page has it under. */
const Target = { chat: text, canvas: optional(text), source: SourceSchema }

export const InspectionJob = Schema.Struct({
  ...Target,
  /** Whether the reader's card and its state may be read. */
  shareState: Schema.Boolean,
  /** The persisted values that a scratch copy starts with. */
  stored: Changes,
  actions: optional(Schema.Array(Action)),
  width: optional(Schema.Number),
  theme: optional(Scheme),
  picture: optional(Schema.Boolean),
  /** How long it may take. */
  ms: Schema.Number,
})
export type InspectionJob = typeof InspectionJob.Type

/** What a page has to offer for a job. */
export const Offer = Schema.Struct({ hasCard: Schema.Boolean, wasUsed: Schema.Boolean, isVisible: Schema.Boolean })
export type Offer = typeof Offer.Type

export const PageQuestion = Schema.Union(
  Schema.Struct({ kind: Schema.Literal('offer'), id: Schema.Int, chat: text, canvas: optional(text) }),
  Schema.Struct({ kind: Schema.Literal('inspect'), id: Schema.Int, job: InspectionJob }),
)
export type PageQuestion = typeof PageQuestion.Type

/** Each piece is a question for this page. It never ends by itself. */
export const WatchQuestions = defineCall({
  name: 'inspection.watch',
  input: Schema.Struct({}),
  piece: PageQuestion,
  output: Schema.Null,
})

export const PageAnswer = Schema.Struct({
  id: Schema.Int,
  offer: optional(Offer),
  inspection: optional(Inspection),
  /** Why the page could not look. */
  problem: optional(text),
})
export type PageAnswer = typeof PageAnswer.Type

export const AnswerQuestion = defineCall({ name: 'inspection.answer', input: PageAnswer, output: Schema.Null })

/** Attaches the element to the reader's next message, and answers with the id that its crop is to be sent under. */
export const PointAt = defineCall({
  name: 'inspection.point',
  input: Schema.Struct({
    ...Target,
    /** Where an inline card's first version stands. */
    place: optional(Schema.Struct({ turn: Schema.Int, step: Schema.Int, index: Schema.Int })),
    ...Described,
    /** The reader's words for it, on the chip. */
    label: text,
    /** Tells it from other elements of the card. */
    key: text,
    position: optional(Position),
  }),
  output: Schema.Int,
})

/** `picture` is a PNG in base64, or null when none could be taken. */
export const SendCrop = defineCall({
  name: 'inspection.crop',
  input: Schema.Struct({ id: Schema.Int, picture: Schema.NullOr(text) }),
  output: Schema.Null,
})
