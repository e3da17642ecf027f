// What the page and a card's frame say to each other, over the frame's own port.
import * as Schema from 'effect/Schema'
import { type Changes, Edit } from './calls/state.ts'
import type { Failure } from './errors.ts'
import type { FrameToolName } from './frameTools.ts'
import type { PackageBundle } from './packages.ts'
import { PICKER_KINDS } from './pickers.ts'
import type { Program, StateSnapshot } from './program.ts'
import { FAULT_KINDS } from './source.ts'
import type { Layout, StyleUpdate } from './styles.ts'
import type { Language, ThemeSnapshot } from './theme.ts'

/** The reader's last doing in a frame. `repeat` is the second click of a double click, or a key held down. */
const Gesture = Schema.Literal('none', 'single', 'repeat')
export type Gesture = typeof Gesture.Type

/** A stretch of height, in pixels from the top of a frame. */
export interface Band {
  readonly top: number
  readonly bottom: number
}

export interface Start {
  readonly type: 'start'
  readonly theme: ThemeSnapshot
  readonly language: Language
  readonly layout: Layout
  readonly network: readonly string[]
  readonly stored: Changes
  readonly restored?: StateSnapshot
  /** The frame runs a scratch copy, which the reader must not notice. */
  readonly isScratch?: boolean
}

/** A request to one of the frame's tools. The first for a tool brings its script. */
export interface Ask {
  readonly type: 'ask'
  readonly id: number
  readonly tool: FrameToolName
  readonly request: unknown
  readonly script?: string
}

export interface Run {
  readonly type: 'run'
  readonly run: number
  readonly program: Program
  readonly complete: boolean
  readonly packages?: PackageBundle
  readonly styles?: StyleUpdate
}

export type ToFrame =
  | Start
  | Run
  | Ask
  /** While `on`, the reader's input is kept from the card, and saved for a tool that is still on its way. */
  | { readonly type: 'holdInput'; readonly on: boolean }
  | { readonly type: 'styles'; readonly styles: StyleUpdate }
  | { readonly type: 'theme'; readonly theme: ThemeSnapshot }
  | { readonly type: 'layout'; readonly layout: Layout }
  /** The part of the reader's window that nothing covers. It is sent while the frame asks for it, with `watchView`. */
  | { readonly type: 'view'; readonly view: Band }
  | { readonly type: 'picked'; readonly value: string }
  | { readonly type: 'ping' }
  | { readonly type: 'parked'; readonly parked: boolean }
  /** A timer may be due. `again`: the frame is out of sight, and should ask for the next wake-up with `wakeIn`. */
  | { readonly type: 'wake'; readonly again: boolean }
  /** `received` counts this frame's own `store` messages that the page has taken in. */
  | { readonly type: 'stored'; readonly changes: Changes; readonly received: number }
  | { readonly type: 'piece'; readonly id: number; readonly piece: unknown }
  | { readonly type: 'result'; readonly id: number; readonly value: unknown }
  | { readonly type: 'failure'; readonly id: number; readonly failure: Failure }

const message = <Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields,
): Schema.Struct<{ type: Schema.Literal<[Type]> } & Fields> => Schema.Struct({ type: Schema.Literal(type), ...fields })

const text = Schema.String
const number = Schema.Finite
const flag = Schema.Boolean

/** A card can forge any of these, so none of them grants anything. */
export const FromFrame = Schema.Union(
  /** The program waits at its top level, perhaps for a call, perhaps for ever. */
  message('waits', { run: number }),
  /** `why` is what an unfinished card last threw. */
  message('ran', { run: number, ok: flag, why: Schema.optional(text) }),
  message('painted', {}),
  message('height', { height: number }),
  message('watchView', { on: flag }),
  /** The reader has opened or moved to something in this part of the frame, and should see it. */
  message('reveal', { top: number, bottom: number }),
  message('classes', { names: Schema.Array(text) }),
  message('snapshot', { snapshot: Schema.Unknown }),
  /** It was given a snapshot, and could not come back whole. */
  message('startedFresh', {}),
  message('fault', {
    fault: Schema.Struct({
      kind: Schema.Literal(...FAULT_KINDS),
      message: text,
      position: Schema.optional(Schema.Struct({ file: text, line: number, column: number })),
    }),
  }),
  message('blocked', { origin: text }),
  message('answer', { id: number, value: Schema.Unknown, error: Schema.optional(text) }),

  message('call', { id: number, module: text, name: text, input: Schema.Unknown, gesture: Gesture, background: flag }),
  /** The reader has used a control of the card. */
  message('acted', {}),
  message('cancel', { id: number }),
  /** `inPlace`: the card wanted to go there itself, by `location` or a form. */
  message('open', { url: text, inPlace: Schema.optional(flag) }),
  /** The card called `showPicker()` on a field with these attributes, at this place in its frame. */
  message('pick', {
    kind: Schema.Literal(...PICKER_KINDS),
    value: text,
    min: text,
    max: text,
    step: text,
    options: Schema.Array(Schema.Struct({ label: text, value: text, disabled: flag })),
    x: number,
    y: number,
    width: number,
    height: number,
  }),
  message('store', { edits: Schema.Array(Edit) }),
  message('uses', { key: text }),

  message('pong', {}),
  message('wakeIn', { ms: number }),
  /** A task starts or ends. When the frames stop answering, one that is between the two is to blame. */
  message('task', { running: flag }),
  message('dialog', { open: flag }),
  message('sound', { playing: flag }),
  message('touched', {}),
  message('escape', {}),
)
export type FromFrame = typeof FromFrame.Type
