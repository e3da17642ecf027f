// The cordis service `liveUi`, through which another plugin gives cards a capability or components.
import type { Words } from '../contract/offers.ts'
import type { Capability } from './define.ts'

export interface PlainContext {
  /** The id of the chat that owns the card. */
  readonly chat: string
  /** Aborts when the card cancels the call or goes away, when time runs out, and when the module is removed. */
  readonly signal: AbortSignal
}

export interface PlainCall {
  /** A `write` waits for the card's complete source, and for Allow. */
  readonly effect: 'read' | 'write'
  /** `input` comes from the card unchecked. With an async generator function, the card gets an async iterable. */
  run(input: unknown, context: PlainContext): unknown
  /** Its name in Activity. */
  readonly label?: string | Words
  readonly timeoutMs?: number
}

/** The form that needs no Effect. `defineCapability` makes the typed one. */
export interface PlainCapability {
  /** Cards import it from `$dsh/<name>`. */
  readonly name: string
  /** Its row in the settings. */
  readonly title?: string | Words
  /** Joins the system prompt while it is registered. */
  readonly teaching?: string
  readonly calls?: Readonly<Record<string, PlainCall>>
  /** Further modules that cards can import, as TSX source by specifier. */
  readonly modules?: Readonly<Record<string, string>>
}

/** Call it to remove the module. */
export interface Registration {
  (): Promise<void>
  /** Resolves once it is in place or has been refused, with what is wrong with it. The list is empty if all is well. */
  readonly problems: Promise<readonly string[]>
}

export interface LiveUi {
  /** It never throws, since that could stop the host. A problem is logged, and shown in the Live UI settings. */
  readonly register: (capability: PlainCapability | Capability) => Registration
}
