// A card or a patch, as a reply holds it.
import type { Phase } from './source.ts'

export interface Place {
  readonly turn: number
  readonly step: number
  /** Counts the cards and patches of that message. */
  readonly index: number
}

export interface Fence {
  readonly place: Place
  readonly kind: 'card' | 'patch'
  /** From `id=…` after the language. */
  readonly id?: string
  readonly text: string
  readonly phase: Phase
  /** The fences that the model was asked to repair in this turn. */
  readonly repairs?: readonly Place[]
}
