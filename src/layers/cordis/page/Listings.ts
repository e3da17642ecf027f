// Listings, from the page's DOM alone: it has to work when the host's services do not.
import * as Layer from 'effect/Layer'
import { Listings } from '../../../services/page/Listings.ts'
import { type HostLayer, optional } from '../optional.ts'
import { answerRowOf } from './fenceLayer.tsx'

const NOTE = 'lui-undrawn'

function explain(note?: string): void {
  for (const shown of document.querySelectorAll(`.${NOTE}`)) if (shown.textContent !== note) shown.remove()
  if (note === undefined) return
  // A block's text starts with its banner, which names the language.
  for (const block of document.querySelectorAll('.md-code-block')) {
    if (!answerRowOf(block) || !/^ui4a/i.test(block.textContent) || block.querySelector(`.${NOTE}`)) continue
    block.append(
      Object.assign(document.createElement('p'), { className: `${NOTE} lui-quiet`, role: 'status', textContent: note }),
    )
  }
}

export const layer: HostLayer = optional(Listings, [], () => Layer.succeed(Listings, { explain }))
