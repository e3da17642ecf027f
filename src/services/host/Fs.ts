// The files that the host's own tools see. Writes obey a policy. Reads are not confined: check them with `contains`.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'
import type { Policy } from './SandboxPolicy.ts'

/** A path with its links resolved. It need not exist. Get one from `resolve` or `list`. */
export interface FsTarget {
  /** The same for every spelling of one file. */
  readonly targetKey: string
  readonly displayPath: string
}

export interface FsInfo {
  readonly type: 'file' | 'directory' | 'other'
  readonly size?: number
  /** Changes with the content. */
  readonly version?: string
}

export interface FsEntry extends FsInfo {
  readonly name: string
  readonly target: FsTarget
}

/** A write that must not replace what its author has not seen. They fail as `FS_NOT_OBSERVED` and `FS_STALE_VERSION`. */
export type WriteGuard = { readonly kind: 'createIfAbsent' } | { readonly kind: 'replaceIfVersion'; readonly version: string }

const CODES = [
  'FS_NOT_FOUND',
  'FS_NOT_DIRECTORY',
  'FS_NOT_REGULAR_FILE',
  'FS_NOT_TEXT',
  'FS_TOO_LARGE',
  'FS_PERMISSION_DENIED',
  'FS_NOT_OBSERVED',
  'FS_STALE_VERSION',
  'FS_SANDBOX_DENIED',
  'FS_IO_ERROR',
] as const
export type FsErrorCode = (typeof CODES)[number]

/** Only `FS_SANDBOX_DENIED` is `denied`. */
export class FsError extends Data.TaggedError('FsError')<ServiceFailure<FsErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

export const fsError = (code: string, message: string, cause?: unknown): FsError =>
  new FsError({ code, message, cause, denied: code === 'FS_SANDBOX_DENIED' })

export class Fs extends Context.Tag('dsh-live-ui/Fs')<
  Fs,
  {
    readonly resolve: (path: string, cwd: string) => Effect.Effect<FsTarget, FsError>
    /** Whether `child` is `parent` or lies under it. */
    readonly contains: (parent: FsTarget, child: FsTarget) => boolean
    /** Undefined when nothing is there. */
    readonly stat: (target: FsTarget) => Effect.Effect<FsInfo | undefined, FsError>
    readonly list: (target: FsTarget) => Effect.Effect<readonly FsEntry[], FsError>
    readonly readBytes: (target: FsTarget, maxBytes: number) => Effect.Effect<Uint8Array, FsError>
    /** At most `length` bytes from `offset` on, of a file of any size. */
    readonly readRange: (target: FsTarget, offset: number, length: number) => Effect.Effect<Uint8Array, FsError>
    /** UTF-8, without its byte order mark. It has no limit of its own: `stat` first. */
    readonly readText: (target: FsTarget) => Effect.Effect<string, FsError>
    /** Replaces the whole file at once, and makes its folders. */
    readonly writeText: (target: FsTarget, text: string, policy: Policy, guard?: WriteGuard) => Effect.Effect<void, FsError>
    readonly writeBytes: (target: FsTarget, bytes: Uint8Array, policy: Policy, guard?: WriteGuard) => Effect.Effect<void, FsError>
  }
>() {}
