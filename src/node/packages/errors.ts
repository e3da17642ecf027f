// Why a package could not be had.
import * as Data from 'effect/Data'

export type PackageCode =
  | 'PACKAGE_NOT_FOUND'
  | 'PACKAGE_UNREACHABLE'
  | 'PACKAGE_REFUSED'
  | 'PACKAGE_BUILD_FAILED'
  | 'PACKAGE_TOO_LARGE'
  | 'PACKAGE_UNREADABLE'
  | 'PACKAGE_CDN_OFF'

/** `reason` completes the sentence "Could not load the package: …". Only `PACKAGE_UNREACHABLE` is worth trying again. */
export class PackageError extends Data.TaggedError('PackageError')<{
  readonly code: PackageCode
  readonly reason: string
  readonly isTimeout?: boolean
}> {}

export const problem = (code: PackageCode, reason: string): PackageError => new PackageError({ code, reason })

/** The CDN has answered that it will not give this file. */
export const isAbsent = ({ code }: PackageError): boolean =>
  code === 'PACKAGE_NOT_FOUND' || code === 'PACKAGE_REFUSED' || code === 'PACKAGE_BUILD_FAILED'
