// The model's system prompt, and the context that goes with each of a chat's requests.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { PluginName } from '../PluginName.ts'

export interface PromptPart {
  /** Unique in the host, such as `my-plugin:rules`. */
  readonly name: string
  /** Lower comes first. The host's own sections run from -1000 to 10200. */
  readonly order: number
  /** Read at each request, and passed on as it is, braces included. Empty text, or a throw, leaves the part out. */
  readonly text: (chat: string | undefined) => string
}

export class Prompt extends Context.Tag('dsh-live-ui/Prompt')<
  Prompt,
  {
    /** Part of the system prompt. Text that changes between requests spoils the provider's cache: use `context` for that. */
    readonly section: (part: PromptPart) => Effect.Effect<void, never, Scope.Scope>
    /** Part of the host's runtime snapshot, which joins the chat's history whenever it has changed, and starts no turn. */
    readonly context: (part: PromptPart) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}

/** A throw would fail the reader's turn, so it costs only the part. */
export function textOf(part: PromptPart, chat: string | undefined, plugin: string = PluginName.defaultValue()): string {
  try {
    return part.text(chat)
  } catch (error) {
    console.warn(`${plugin}: the prompt goes without ${part.name}`, error)
    return ''
  }
}
