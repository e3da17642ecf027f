// The checker's probes. The command evaluates this script in a card's frame before the card runs; no other frame has it.
import type { Probes, Sighting, Survey } from '../../contract/probes.ts'
import { access } from './access.ts'
import { contrast } from './contrast.ts'
import { crushed } from './crushed.ts'
import { flush } from './flush.ts'
import type { Hit } from './hit.ts'
import { overflow } from './overflow.ts'
import { overlap } from './overlap.ts'
import { offRail } from './rails.ts'
import { holdsMoreThanText, watchRemounts } from './remounts.ts'
import { contentOf, isPainted, readScene } from './scene.ts'
import { stretched, unused } from './space.ts'
import { settle, steadyWorld } from './steady.ts'
import { createPlaces, evidenceOf } from './structure.ts'

let moving = new Set<Element>()

function toSightings(hits: readonly Hit[]): Sighting[] {
  const placeOf = createPlaces(document.querySelector('[data-live-root]') ?? document.body)
  return hits.map(({ element, rect = element.getBoundingClientRect(), offset, ...said }) => ({
    ...said,
    ...evidenceOf(element),
    place: placeOf(element),
    offset: Math.round(offset * 100) / 100,
    box: { x: rect.left, y: rect.top, width: rect.right - rect.left, height: rect.bottom - rect.top },
  }))
}

function survey(): Survey {
  // Hit testing is how the probes learn what is on top, and it passes over elements that take no pointer.
  const solid = new CSSStyleSheet()
  solid.replaceSync('* { pointer-events: auto !important }')
  document.adoptedStyleSheets.push(solid)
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
    return { sightings: toSightings([...geometry, ...hits]), blank, skipped }
  } finally {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(sheet => sheet !== solid)
  }
}

steadyWorld()
const remounted = watchRemounts()

const liveUiProbes: Probes = {
  settle: async () => void (moving = await settle()),
  survey,
  access: async () => toSightings(await access()),
  remounted: () => remounted().map(element => ({ ...evidenceOf(element), onlyText: !holdsMoreThanText(element) })),
}
Object.assign(globalThis, { liveUiProbes })
