// A card's failure in its frame, as a finding.
import type { Finding } from '../../contract/finding.ts'
import type { CardStatus } from '../../contract/inspect.ts'
import type { Fault } from '../../contract/source.ts'
import type { FrameLost } from './harness.ts'
import type { Marked } from './marks.ts'

const THROWS = { rule: 'throws', fix: 'Correct the code at this place, or guard the value that it reads.' }

const BY_KIND: Partial<Record<Fault['kind'], { readonly rule: string; readonly fix: string }>> = {
  hang: { rule: 'hang', fix: 'Bound the work, or split it into steps with a timer between them.' },
  blank: { rule: 'blank', fix: 'Return something to see from the first render on, if only a line that says what is missing.' },
  package: { rule: 'package', fix: 'Check the name and the --cdn option, or use a library that is built in.' },
  network: { rule: 'network', fix: 'Put the data in the card, or list the origin in the "network" setting.' },
  limit: { rule: 'limit', fix: 'Do less at a time.' },
}

const BLANK: Fault = { kind: 'blank', message: 'The card runs, and shows nothing.' }

/** A card that waits for dsh may well show nothing yet. */
export function faultOf({ fault, unanswered }: CardStatus, isBlank: boolean): Fault | undefined {
  if (fault && fault.kind !== 'blank') return fault
  return isBlank && unanswered.length === 0 ? BLANK : undefined
}

export const faultOfLostFrame = ({ message }: FrameLost): Fault => ({
  kind: 'hang',
  message: `The card hung, crashed or left its frame (${message}).`,
})

/** The checker allows no origin, and the reader's settings may: so a blocked request is only a warning. */
export function faultFinding({ kind, message, position }: Fault, marked: Marked, when: string): Finding {
  const { component: _, ...place } = position ? marked.unmark(position) : marked.originOf(undefined)
  const severity = kind === 'network' ? 'warning' : 'error'
  return { ...(BY_KIND[kind] ?? THROWS), severity, ...place, message: `${message.replace(/[\s.]*$/, '.')} Seen ${when}.` }
}
