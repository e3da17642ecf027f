// The one envelope in which calls travel. A page has at most two requests open: one that sends, and one that polls.
import * as Schema from 'effect/Schema'

const id = Schema.Number
/** Names one page's connection. The page makes it up, and makes up another after a break. */
const link = Schema.String.pipe(Schema.maxLength(64))

export const Start = Schema.Struct({ id, name: Schema.String, input: Schema.Unknown })
export type Start = typeof Start.Type

/** A request that fails is sent once more. Its `serial` is the same, so one that did arrive is answered again and not done twice. */
const delivery = { link, serial: Schema.optional(id), again: Schema.optional(Schema.Boolean) }

export const PageRequest = Schema.Union(
  Schema.Struct({
    kind: Schema.Literal('send'),
    ...delivery,
    /** The page has calls open on this link. If the node half does not know it, they are lost, and nothing is started. */
    resume: Schema.Boolean,
    start: Schema.Array(Start),
    cancel: Schema.Array(id),
  }),
  /** `tabs` counts the browser's tabs of the host, which share its connections. */
  Schema.Struct({ kind: Schema.Literal('poll'), ...delivery, tabs: Schema.optional(Schema.Number) }),
)
export type PageRequest = typeof PageRequest.Type

export const CallEvent = Schema.Union(
  Schema.Struct({ kind: Schema.Literal('piece', 'output'), id, value: Schema.Unknown }),
  Schema.Struct({ kind: Schema.Literal('failure'), id, code: Schema.String, message: Schema.String, denied: Schema.Boolean }),
)
export type CallEvent = typeof CallEvent.Type

export const NodeReply = Schema.Union(
  /** The reply to `send` ends only calls that had no piece. All else comes by `poll`, which keeps it in order. */
  Schema.Struct({
    kind: Schema.Literal('events'),
    events: Schema.Array(CallEvent),
    /** How long to wait before the next poll, which leaves the browser's connections to busier pages. */
    pauseMs: Schema.optional(Schema.Number),
  }),
  /** The link is not known, and its calls have ended. */
  Schema.Struct({ kind: Schema.Literal('gone') }),
  Schema.Struct({ kind: Schema.Literal('refused'), message: Schema.String }),
)
export type NodeReply = typeof NodeReply.Type

/** A request or reply takes no further message once it holds this many characters. */
const BATCH_CHARACTERS = 4_000_000

/** Removes from `queue`, and returns, the messages for one request or reply. */
export function takeBatch<Message extends { readonly size: number }>(queue: Message[]): Message[] {
  let size = 0
  const overflow = queue.findIndex((message, index) => (size += message.size) > BATCH_CHARACTERS && index > 0)
  return queue.splice(0, overflow < 0 ? queue.length : overflow)
}
