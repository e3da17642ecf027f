// A card never scrolls the chat by itself. The chat moves only to show the reader what they have opened or moved to.
import { containFocus } from './focus.ts'
import { watchInput } from './input.ts'
import { containScrollIntoView } from './intoView.ts'
import { containKeys } from './keys.ts'
import { turnWheelSideways } from './wheel.ts'

/** Call once for a frame, before any card runs in it. */
export function installScrolling(): void {
  watchInput()
  containScrollIntoView()
  containFocus()
  containKeys()
  turnWheelSideways()
}
