// The probes as the command uses them. It evaluates this script in a card's frame before the card runs.
import type { Probes, ProbeFinding } from '../../contract/probes.ts'
import { access } from './access.ts'
import type { Hit } from './hit.ts'
import { holdsMoreThanText, watchRemounts } from './remounts.ts'
import { seedRandomAndClock } from './repeatable.ts'
import { settle } from './settle.ts'
import { createPlaces, evidenceOf } from './structure.ts'
import { survey } from './survey.ts'

let moving = new Set<Element>()

function toFindings(hits: readonly Hit[]): ProbeFinding[] {
  const placeOf = createPlaces(document.querySelector('[data-live-root]') ?? document.body)
  return hits.map(({ element, rect = element.getBoundingClientRect(), offset, ...said }) => ({
    ...said,
    ...evidenceOf(element),
    place: placeOf(element),
    offset: Math.round(offset * 100) / 100,
    box: { x: rect.left, y: rect.top, width: rect.right - rect.left, height: rect.bottom - rect.top },
  }))
}

seedRandomAndClock()
const remounted = watchRemounts()

const liveUiProbes: Probes = {
  settle: async () => void (moving = await settle()),
  survey() {
    const { hits, blank, skipped } = survey(moving)
    return { findings: toFindings(hits), blank, skipped }
  },
  access: async () => toFindings(await access()),
  remounted: () => remounted().map(element => ({ ...evidenceOf(element), onlyText: !holdsMoreThanText(element) })),
}
Object.assign(globalThis, { liveUiProbes })
