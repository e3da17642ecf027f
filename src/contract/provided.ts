// The modules that the frame itself answers. Every other bare import is loaded as a package, `$dsh/*` included.

export const REACT_MODULES = ['react', 'react/jsx-runtime', 'react-dom', 'react-dom/client'] as const

export const isProvided = (specifier: string): boolean => (REACT_MODULES as readonly string[]).includes(specifier)

/** The specifier of every capability module begins with this. */
export const CAPABILITY_PREFIX = '$dsh/'

/** What a capability module's frame-side code imports to get the `FrameApi`. Cards cannot import it. */
export const FRAME_API = 'dsh-live-ui:frame'

export interface FrameCallOptions {
  readonly signal?: AbortSignal
  /** The card does not wait for it, as with a watch that never ends. It does not make the card count as busy. */
  readonly background?: boolean
}

/** `module` is a specifier, such as `$dsh/fs`. Values cross as JSON, in which a Uint8Array may stand anywhere. */
export interface FrameApi {
  readonly call: (module: string, name: string, input: unknown, options?: FrameCallOptions) => Promise<unknown>
  /** The call begins with the loop, and leaving the loop stops it. */
  readonly stream: (module: string, name: string, input: unknown, options?: FrameCallOptions) => AsyncGenerator<unknown>
  /** It lives in the frame itself, because `localStorage` shares its store. */
  readonly usePersistedState: unknown
}
