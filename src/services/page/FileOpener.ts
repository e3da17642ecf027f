// Links to files in the chat, on hosts that hand them to the operating system. A host with a sidebar opens them there.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export interface FileLink {
  readonly chat: string
  /** Absolute, or relative to `workspace`. */
  readonly path: string
  readonly workspace: string | undefined
}

export class FileOpener extends Context.Tag('dsh-live-ui/FileOpener')<
  FileOpener,
  /** `open` says whether it took the link. The host opens any other. */
  { readonly intercept: (open: (link: FileLink) => boolean) => Effect.Effect<unknown, never, Scope.Scope> }
>() {}
