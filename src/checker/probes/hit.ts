// A probe is a function from the measured scene to its hits: the elements that break its rule.
import type { Edge, PROBES } from '../../contract/probes.ts'
import type { Rect, Scene } from './scene.ts'

export interface Hit {
  readonly rule: keyof typeof PROBES | `axe:${string}`
  readonly element: Element
  readonly edge: Edge
  readonly term: string
  readonly offset: number
  readonly message: string
  readonly fix: string
  /** What to draw, if not the element's own box. */
  readonly rect?: Rect
}

export type Probe = (scene: Scene) => Hit[]

export const px = (length: number): string => `${Math.round(length)} px`

/** Of the hits on each element, the one with the largest offset. */
export function worstOfEach(hits: readonly Hit[]): Hit[] {
  const worst = new Map<Element, Hit>()
  for (const hit of hits) if (hit.offset > (worst.get(hit.element)?.offset ?? -1)) worst.set(hit.element, hit)
  return [...worst.values()]
}
