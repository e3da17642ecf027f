// Tools that the plugin gives the model.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import type * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'

/** Who made a call. */
export interface ToolCaller {
  readonly chat: string
  /** The call's id, which `ToolCalls` and the page know it by. */
  readonly call: string
  /** A subagent's chat, which has no reader. */
  readonly delegated: boolean
  /** The chat's model takes images, and the host can store one. */
  readonly takesPictures: boolean
}

export interface ToolAnswer {
  readonly text: string
  /** A PNG. It is left out unless the caller `takesPictures`. */
  readonly picture?: Uint8Array
}

/** The model gets the message as the tool's error. */
export class ToolFailed extends Data.TaggedError('ToolFailed')<{ readonly message: string }> {}

export interface ModelTool<Input> {
  readonly name: string
  readonly description: string
  /**
   * A struct. The model is shown its JSON Schema, with the `description` annotations, and arguments that do not fit are refused.
   * Keep to structs, arrays, literals and plain primitives: in code mode the host types anything else as `unknown`.
   */
  readonly input: Schema.Schema<Input>
  /** It has no time limit. It is interrupted when the reader stops the turn, and when the tool is taken away. */
  readonly run: (input: Input, caller: ToolCaller) => Effect.Effect<ToolAnswer, ToolFailed>
}

export class ModelTools extends Context.Tag('dsh-live-ui/ModelTools')<
  ModelTools,
  {
    /** Offers the tool in every chat until the Scope closes. A name that is taken is a defect. */
    readonly register: <Input>(tool: ModelTool<Input>) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}
