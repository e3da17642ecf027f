// Reads a running card, and puts what its frame says in terms of the card's own source.
import * as Schema from 'effect/Schema'
import { Fault, type Inspection, Remark, Scheme } from '../../contract/calls/inspection.ts'
import type { CardSource } from '../../contract/source.ts'
import type { Card } from '../cards/card.ts'
import { askFrame, frameOf, positionOf } from './frame.ts'

const texts = Schema.Array(Schema.String)

const Reading = Schema.Struct({
  width: Schema.Finite,
  height: Schema.Finite,
  theme: Scheme,
  outline: texts,
  faults: Schema.Array(Fault),
  console: texts,
  findings: Schema.Array(Schema.Struct({ ...Remark, sites: texts, written: Schema.optional(Schema.String) })),
  skipped: texts,
})

const MOST_FINDINGS = 100

export type Seen = Omit<Inspection, 'of' | 'actions' | 'picture'>

/** Whether the card means to show a word such as "undefined", as a lesson on JavaScript does: then its source spells it out. */
function isSpelledOut(written: string, { files }: CardSource): boolean {
  const source = Object.values(files).join(' ').replace(/\s+/g, ' ')
  if (!/^(NaN|undefined|\[object Object\]|Invalid Date)$/.test(written)) return source.includes(written)
  // Alone, the word is also code. It is text between tags, or in quotes that nothing is compared with.
  const word = written.replace(/[[\]]/g, '\\$&')
  return new RegExp(`> ?${word} ?<|(?<![=!]= ?)(["'\`])${word}\\1`).test(source)
}

/** The calls that have no answer yet, such as `bash: git log`. */
export const openCalls = (card: Card): string[] =>
  card.activity
    .get()
    .flatMap(({ kind, detail, status }) => (status === 'waiting' || status === 'running' ? `${kind}: ${detail}` : []))

export async function readCard(card: Card): Promise<Seen> {
  const { faults, findings, ...reading } = await askFrame(card, 'inspector', { kind: 'read' }, Reading)
  const source = card.source.get()!
  const { jobs } = frameOf(card)
  const located = await Promise.all(
    faults.map(async fault => ({ ...fault, position: fault.position && (await jobs.locate(fault.position)) })),
  )
  const real = findings.slice(0, MOST_FINDINGS).filter(({ written }) => written === undefined || !isSpelledOut(written, source))
  // The frame knows what the card threw. Only the page knows that it did not compile, or got no package.
  const { fault } = card.view.get()
  const failedCalls = card.activity.get().filter(({ status }) => status === 'failed' || status === 'denied')
  return {
    ...reading,
    faults: fault && !located.some(({ kind }) => kind === fault.kind) ? [fault, ...located] : located,
    console: [
      ...failedCalls.slice(-3).map(({ kind, detail, reason }) => `failed call: ${kind} ${detail}: ${reason}`),
      ...reading.console,
    ],
    findings: await Promise.all(
      real.map(async ({ rule, message, fix, tag, text, sites }) => ({
        rule,
        message,
        fix,
        tag,
        text,
        position: await positionOf(card, sites),
      })),
    ),
    waiting: openCalls(card),
  }
}
