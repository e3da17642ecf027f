// The shape of a call from the page to the node half. Each is declared once, in calls/, and both sides read that.
import type * as Schema from 'effect/Schema'

/** Values travel as JSON, so each schema's type is its own encoding. A call may send any number of pieces before its output. */
export interface CallSpec<Input, Output, Piece = never> {
  readonly name: string
  readonly input: Schema.Schema<Input>
  readonly output: Schema.Schema<Output>
  readonly piece?: Schema.Schema<Piece>
}

export const defineCall = <Input, Output, Piece = never>(spec: CallSpec<Input, Output, Piece>): CallSpec<Input, Output, Piece> =>
  spec

export interface CallOptions<Piece> {
  /** Stops the work on the node half. The promise rejects with the signal's reason. */
  readonly signal?: AbortSignal
  readonly onPiece?: (piece: Piece) => void
}

/** How page code outside Effect reaches the node half. It rejects with a `CallError`. */
export type Call = <Input, Output, Piece = never>(
  spec: CallSpec<Input, Output, Piece>,
  input: NoInfer<Input>,
  options?: CallOptions<Piece>,
) => Promise<Output>

/** The code of a call whose connection broke, as when the host restarts. A watch should try again. */
export const DISCONNECTED = 'DISCONNECTED'
/** The code of a call that the reader ended with Stop. */
export const STOPPED = 'STOPPED'
/** The code of a call that nothing on this host serves. */
export const UNAVAILABLE = 'UNAVAILABLE'
