// What a module's frame.ts is written with. This runs in the card's frame, so it only asks: the page and the node half decide.
import { call, stream } from 'dsh-live-ui:frame'
import { CAPABILITY_PREFIX, type FrameCallOptions } from '../contract/provided.ts'
import type { Capability, NodeCall, PageCall } from './define.ts'

/** Results are decoded afresh for the card, which may change them. */
type Mutable<A> = A extends Uint8Array ? A : A extends object ? { -readonly [Key in keyof A]: Mutable<A[Key]> } : A

type TypesOf<Call> =
  Call extends NodeCall<infer Input, infer Sent, infer Output, infer Piece>
    ? { input: Sent; decoded: Input; output: Output; piece: Piece }
    : Call extends PageCall<infer Input, infer Output>
      ? { input: Input; output: Output; piece: never }
      : never

export interface Stubs<Calls> {
  readonly call: <Name extends keyof Calls & string>(
    name: Name,
    input: TypesOf<Calls[Name]>['input'],
    options?: FrameCallOptions,
  ) => Promise<Mutable<TypesOf<Calls[Name]>['output']>>
  readonly stream: <Name extends keyof Calls & string>(
    name: Name,
    input: TypesOf<Calls[Name]>['input'],
    options?: FrameCallOptions,
  ) => AsyncGenerator<Mutable<TypesOf<Calls[Name]>['piece']>>
}

/** The calls of the module with that name, typed by its definition. Import the definition as a type only. */
export const stubs = <Definition extends Capability>(module: string): Stubs<Definition['calls']> => ({
  call: (name, input, options) => call(CAPABILITY_PREFIX + module, name, input, options) as never,
  stream: (name, input, options) => stream(CAPABILITY_PREFIX + module, name, input, options) as never,
})
