// Why a name cannot be a canvas's id, and the nearest name that can. The model and the reader are given the same reason.
import { isCanvasId } from './canvas.ts'

export type NameFault = 'empty' | 'slash' | 'dot' | 'space'

/** `name` is a file's name without `.ui4a.tsx`. Undefined if it is a canvas id. */
export function nameFault(name: string): NameFault | undefined {
  if (isCanvasId(name)) return undefined
  if (name === '') return 'empty'
  if (name.includes('.')) return 'dot'
  return /\s/.test(name) ? 'space' : 'slash'
}

/** `plan-v1.2` gives `plan-v1-2`, and `my trip` gives `my-trip`. */
export const nearestCanvasId = (name: string): string =>
  name
    .split(/[/\\.\s\0]+/)
    .filter(Boolean)
    .join('-') || 'canvas'

const REASONS: Readonly<Record<NameFault, string>> = {
  empty: 'its name is empty',
  slash: 'its name has a slash',
  dot: 'its name has a dot',
  space: 'its name has a space',
}

/** For example: `"my trip" cannot be a canvas: its name has a space. "my-trip" would work.` Undefined if `name` is a canvas id. */
export function whyNotCanvas(name: string): string | undefined {
  const fault = nameFault(name)
  return fault && `"${name}" cannot be a canvas: ${REASONS[fault]}. "${nearestCanvasId(name)}" would work.`
}
