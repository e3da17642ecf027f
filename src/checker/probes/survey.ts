// Runs the geometry and contrast probes on what a card shows now.
import type { Survey } from '../../contract/probes.ts'
import { contrast } from './contrast.ts'
import { crushed } from './crushed.ts'
import { flush } from './flush.ts'
import type { Hit } from './hit.ts'
import { overflow } from './overflow.ts'
import { overlap } from './overlap.ts'
import { offRail } from './rails.ts'
import { contentOf, isPainted, readScene, type Scene } from './scene.ts'
import { stretched, unused } from './space.ts'

export interface Surveyed extends Omit<Survey, 'findings'> {
  readonly scene: Scene
  readonly hits: readonly Hit[]
}

export function survey(moving: ReadonlySet<Element>): Surveyed {
  // The probes learn what is on top by hit testing, which would pass over elements that take no pointer.
  const hittable = new CSSStyleSheet()
  hittable.replaceSync('* { pointer-events: auto !important }')
  document.adoptedStyleSheets.push(hittable)
  try {
    const scene = readScene(moving)
    const { hits, unjudged } = contrast(scene)
    const geometry = [overflow, crushed, overlap, flush, offRail, unused, stretched].flatMap(probe => probe(scene))
    const isDrawn = (element: Element): boolean => isPainted(scene.style(element)) || element.matches('.katex')
    const skipped: Survey['skipped'] = [
      ...(moving.size > 0 ? [['the geometry of moving parts', 'they did not come to rest'] as const] : []),
      ...(unjudged > 0 ? [['the contrast of some texts', 'they have a picture, gradient ink or a shadow'] as const] : []),
    ]
    const blank = moving.size === 0 && contentOf(scene).length === 0 && !scene.elements.some(isDrawn)
    return { scene, hits: [...geometry, ...hits], blank, skipped }
  } finally {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(sheet => sheet !== hittable)
  }
}
