// One card on the dev page, with its fault and its findings. It can show any prefix of its entry, as a stream would.
import type { DevCard } from '../../contract/calls/dev.ts'
import { canvasFile } from '../../contract/canvas.ts'
import type { Card } from '../../engine/cards/card.ts'
import { showCard } from '../page.ts'
import { element } from './dom.ts'
import { words } from './words.ts'

export interface View {
  readonly card: Card
  readonly length: () => number
  readonly update: (saved: DevCard) => void
  /** Shows that share of the entry. At 1 it is complete. */
  readonly cut: (share: number) => void
  readonly remove: () => void
}

export function createView(card: Card, first: DevCard, parent: HTMLElement): View {
  const title = element('h2')
  const stage = element('div', { className: canvasFile(first.entry) ? 'stage panel' : 'stage' })
  const findings = element('div', { className: 'findings' })
  const section = element('section', {}, title, stage, findings)
  let saved = first
  let written = 0

  function cut(share: number): void {
    const { entry, files } = saved
    const length = Math.floor(files[entry]!.length * share)
    const prefix = { ...files, [entry]: files[entry]!.slice(0, length) }
    card.setSource(share >= 1 ? { entry, files, phase: 'complete' } : { entry, files: prefix, phase: 'streaming' })
    // A stream never goes back, so an earlier prefix needs a frame that has not seen the later one.
    if (share < 1 && length < written) card.retry()
    written = length
  }

  function update(next: DevCard): void {
    saved = next
    title.textContent = next.name
    const items = next.findings.map(({ severity, text }) =>
      element('pre', { className: `lui-code ${severity}`, tabIndex: 0 }, text),
    )
    findings.replaceChildren(...(items.length > 0 ? items : [element('p', { className: 'lui-quiet' }, words.clean)]))
    cut(1)
  }

  parent.append(section)
  card.layout.set(canvasFile(first.entry) ? 'fill' : 'fit')
  update(first)
  const hide = showCard(card, stage, ({ file, line, column }) => {
    const place = saved.places[file] ?? { file, line: 1 }
    return { file: place.file, line: place.line + line - 1, column }
  })

  return {
    card,
    length: () => saved.files[saved.entry]!.length,
    update,
    cut,
    remove() {
      hide()
      card.close()
      section.remove()
    },
  }
}
