// The one declaration of a capability module. The frame's stubs, the gates, Activity, the settings page, the prompt and
// the type declarations are all derived from it.
import type * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Layer from 'effect/Layer'
import type * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'
import type * as Stream from 'effect/Stream'
import type { Failure } from '../contract/errors.ts'
import type { CallInfo, Words } from '../contract/offers.ts'
import type { SettingsValues } from '../contract/settings.ts'
import type { AnyTag } from '../services/Graph.ts'
import type { Dialect } from '../services/host/Shell.ts'

/** What the model's teaching may depend on. */
export interface Situation {
  /** The specifiers of the modules on offer. The text names these and no others. */
  readonly modules: readonly string[]
  readonly settings: SettingsValues
  /** The language of the host's shell, if it has one. */
  readonly shell?: Dialect
}

export interface Teaching {
  /** One line of the system prompt, which is paid for on every request. */
  readonly summary: string
  /** Follows the summary, for what holds only on some hosts. */
  readonly caveat?: (situation: Situation) => string | undefined
  /** A further line of the prompt: the kind of request that calls for a card with this module. */
  readonly trigger?: string
  /** The module's paragraph in the skill. */
  readonly advice?: (situation: Situation) => string
  /** A whole card for the skill. It imports no other capability, which might not be on offer. */
  readonly example?: string
}

/** The calls of a module that name the same queue share it. They run in order of arrival, for all cards together. */
export interface CallQueue {
  /** A plural, for the error "Too many commands". */
  readonly name: string
  readonly concurrency: number
}

export interface CallContext<Piece = never> {
  /** The id of the chat that owns the card. */
  readonly chat: string
  /** Sends a piece, if the call has a `piece` schema. */
  readonly emit: (piece: Piece) => void
}

/** What the page needs to know of a call. `approval` is `call` for a write unless given, and `none` for a read. */
type Described = Pick<CallInfo, 'effect'> &
  Partial<Pick<CallInfo, 'approval' | 'subject' | 'label' | 'question' | 'logged' | 'rememberable' | 'stoppable'>>

// oxlint-disable-next-line typescript/no-explicit-any -- schemas are invariant, so no narrower type admits them all
type Any = any

/**
 * A call that the node half answers. It has either `run` or `stream`, which is interrupted when the card aborts the call
 * or goes away. On the way to and from the card a value is JSON, with `Schema.Uint8ArrayFromSelf` for bytes.
 */
export interface NodeCall<Input = Any, Sent = Any, Output = Any, Piece = Any, Services = unknown> extends Described {
  readonly answeredBy: 'node'
  readonly input: Schema.Schema<Input, Sent>
  readonly output?: Schema.Schema<Output, Any>
  /** With this, the card gets an async iterable of pieces. */
  readonly piece?: Schema.Schema<Piece, Any>
  /** Refuses input at once, before the reader is asked and before the queue. */
  readonly check?: (input: NoInfer<Input>) => Effect.Effect<void, Failure>
  readonly queue?: CallQueue
  /** How long it may run before it fails as `TIMEOUT`. */
  readonly timeoutMs?: number
  readonly run?: (
    input: NoInfer<Input>,
    context: CallContext<NoInfer<Piece>>,
  ) => Effect.Effect<NoInfer<Output>, Failure, Services>
  readonly stream?: (input: NoInfer<Input>, context: CallContext) => Stream.Stream<NoInfer<Piece>, Failure, Services>
}

/** A call that the page answers. Its handler is in engine/cards/pageCalls.ts, and applies its own gates. */
export interface PageCall<Input = Any, Output = Any> extends Described {
  readonly answeredBy: 'page'
  /** Never set. It carries the types to the frame's stub. */
  readonly types?: { readonly input: Input; readonly output: Output }
}

export const nodeCall = <Input, Sent, Output = void, Piece = void, Services = never>(
  call: Omit<NodeCall<Input, Sent, Output, Piece, Services>, 'answeredBy'>,
): NodeCall<Input, Sent, Output, Piece, Services> => ({ ...call, answeredBy: 'node' })

export const pageCall = <Input, Output>(call: Described): PageCall<Input, Output> => ({ ...call, answeredBy: 'page' })

export type Calls<Services = unknown> = Readonly<Record<string, NodeCall<Any, Any, Any, Any, Services> | PageCall>>

export interface Capability<Own extends Calls = Calls> {
  /** Cards import it from `$dsh/<name>`. */
  readonly name: string
  /** Its row in the settings. The title is an imperative: "Run commands". */
  readonly title?: Words
  readonly hint?: Words
  /** It is on offer while the host has all of these services. */
  readonly needs?: readonly AnyTag[]
  /** Services of its own, such as a cache or an API client. They are built when the module starts, and released with it. */
  readonly layer?: Layer.Layer<never, unknown, unknown>
  /** `false` or `off` turns the module off, and `allow` runs its calls without asking. Without `choices` it is a switch. */
  readonly setting?: { readonly key: keyof SettingsValues; readonly choices?: readonly string[] }
  readonly calls: Own
  readonly teaching?: Teaching
  /** The body of its `declare module` block. The default export is added to it. */
  readonly declarations?: string
  /** Further modules that cards can import, as TSX source by specifier. */
  readonly modules?: Readonly<Record<string, string>>
}

type Identifiers<Tags extends readonly AnyTag[]> = Context.Tag.Identifier<Tags[number]>

/** Marks a typed definition, so that `liveUi.register` can tell it from the plain form. */
export const TYPED: unique symbol = Symbol.for('dsh-live-ui/Capability')

/** Checks that the calls use only services that are in `needs` or come from `layer`. */
export function defineCapability<
  Own extends Calls<Identifiers<Tags> | Provided | Scope.Scope>,
  const Tags extends readonly AnyTag[] = [],
  Provided = never,
>(
  definition: Omit<Capability<Own>, 'needs' | 'layer'> & {
    readonly needs?: Tags
    readonly layer?: Layer.Layer<Provided, unknown, NoInfer<Identifiers<Tags>>>
  },
): Capability<Own> {
  return Object.assign({ [TYPED]: true }, definition)
}
