// Scripts that the page loads into a card's frame when it first needs them, and what it asks of each. Types only.
// A card can forge any answer, so the page decodes each with a schema of calls/inspection.ts.
import type { Box } from './probes.ts'
import type { Fault } from './source.ts'

/** One step on a scratch copy. It has one of `click`, `fill` (with `value`), `press` and `wait`. */
export interface CardAction {
  readonly click?: string
  readonly fill?: string
  readonly value?: string | number | boolean
  readonly press?: string
  readonly wait?: number
}

export type InspectorRequest =
  /** Answers once the card has stopped changing, or after `ms`. */
  | { readonly kind: 'rest'; readonly ms: number }
  | { readonly kind: 'read' }
  | { readonly kind: 'act'; readonly action: CardAction }
  | { readonly kind: 'holdsPassword' }
  /** Answers once the reader has picked an element, or with null when they have given up. */
  | { readonly kind: 'point' }
  /** A key that was pressed in the page while the reader points. Answers with words for the element that is marked now. */
  | { readonly kind: 'pointKey'; readonly key: string; readonly shiftKey: boolean }

export interface PictureRequest {
  /** The part to draw. The whole card, unless given. */
  readonly box?: Partial<Box>
  /** Pixels of the picture to one CSS pixel, as far as `longestSide` allows. */
  readonly scale: number
  readonly longestSide: number
  /** The colour of the page behind the card. */
  readonly ground: string
  /** Leaves out what was typed into password fields, wherever it shows. */
  readonly hidePasswords: boolean
}

export interface FrameToolRequests {
  readonly inspector: InspectorRequest
  readonly picture: PictureRequest
}
export type FrameToolName = keyof FrameToolRequests

/** What the frame keeps from its start on, for a tool that comes later. */
export interface FrameAccess {
  /** The JSX elements that made a DOM element, the nearest first, as the compiler's `locateElement` takes them. */
  readonly sitesOf: (element: Element) => string[]
  /** The newest calls of `console`, with their arguments as they were passed. */
  readonly logged: () => readonly (readonly [level: string, args: readonly unknown[]])[]
  /** Every fault of the running version. Positions are in generated code. */
  readonly faults: () => readonly Fault[]
  /** The fields that are, or ever were, password fields. */
  readonly passwordFields: () => HTMLInputElement[]
  /** Scrolls the card and the chat to show an element. `scrollIntoView` stays inside the frame. */
  readonly reveal: (element: Element) => void
  /** Gives the handler each input event before the card's own listeners get it, after any that were held. `undefined` ends that. */
  readonly intercept: (handler: ((event: Event) => void) | undefined) => void
}

/** The default export of a tool's entry. */
export type FrameTool<Name extends FrameToolName> = (frame: FrameAccess) => (request: FrameToolRequests[Name]) => unknown

/** The variable in which a tool's built script leaves its exports. */
export const TOOL_EXPORTS = 'frameTool'
