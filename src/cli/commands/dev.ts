// dsh-live-ui dev: a live preview of a card on loopback.
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as Effect from 'effect/Effect'
import { type DevCard, type DevState, WatchFile } from '../../contract/calls/dev.ts'
import { createStore, type Store } from '../../utils/store.ts'
import { counted, formatFinding, printable } from '../../checker/format.ts'
import { Router } from '../../node/transport/Router.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { serve } from '../preview/serve.ts'
import { findPatchedCards, type FoundCard, STANDARD_INPUT } from '../cards.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { type Command, defineCommand, EXIT, UsageError, wholeNumber } from '../command.ts'
import { SERVE_OPTIONS } from '../options.ts'
import { readCard } from '../check/read.ts'

/** Reading again sees every way of saving: in place, by rename, on a network disk, in a new folder of modules. */
const LOOK_EVERY_MS = 200
const MOST_CARDS = 8

function describe(card: FoundCard, cdn: string | undefined): DevCard {
  const { name, source, locate } = card
  const findings = readCard(card, cdn).findings.map(finding => ({ severity: finding.severity, text: formatFinding(finding) }))
  const places = Object.fromEntries(Object.keys(source.files).map(file => [file, locate({ file, line: 1, column: 1 })]))
  return { name, entry: source.entry, files: source.files, places, findings }
}

async function readCards(file: string): Promise<readonly FoundCard[]> {
  const { cards } = await findPatchedCards([file])
  if (cards.length === 0) throw new CannotRun(`${file} holds no card.`)
  if (cards.length > MOST_CARDS) throw new CannotRun(`${file} holds ${cards.length} cards, and dev shows at most ${MOST_CARDS}.`)
  return cards
}

const watching = (state: Store<DevState>): Feature =>
  feature({
    name: 'dev',
    needs: [Router],
    start: Effect.flatMap(Router, router =>
      router.serve(WatchFile, (_, emit) =>
        Effect.async<never>(() => {
          emit(state.get())
          return Effect.sync(state.subscribe(() => emit(state.get())))
        }),
      ),
    ),
  })

const summaryOf = ({ cards, problem }: DevState): string =>
  problem ?? cards.map(({ name, findings }) => `${name}: ${counted(findings.length, 'finding')}`).join('; ')

export const command: Command = defineCommand({
  operands: '<file>',
  description: `Shows a card on a page that only this machine can open, and updates it at each save. The card keeps
its state. The page has controls for width and theme, can replay the card as a stream, and lists
faults and findings. Ctrl+C ends it.`,
  options: { port: { value: 'N', short: 'p', help: 'Listen here (default: any free port)' }, ...SERVE_OPTIONS },
  async run([file, ...more], values) {
    if (file === undefined || file === STANDARD_INPUT || more.length > 0) throw new UsageError('Name one file to show.')
    const port = wholeNumber('port', values.port ?? '0', 0, 65_535)
    const path = resolve(file)
    const stateOf = (read: readonly FoundCard[] | Error): DevState =>
      read instanceof Error
        ? { path, cards: [], problem: read.message }
        : { path, cards: read.map(card => describe(card, values.cdn)) }
    const stampOf = (read: readonly FoundCard[] | Error): string => (read instanceof Error ? read.message : JSON.stringify(read))

    const first = await readCards(file)
    const state = createStore(stateOf(first))
    const served = await serve(values, { script: 'dev', port, features: [watching(state)] })
    const stop = new AbortController()
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort())
    console.log(`Showing ${printable(file)} at ${served.url}\n${printable(summaryOf(state.get()))}`)

    let shown = stampOf(first)
    let last = shown
    while (!stop.signal.aborted) {
      await sleep(last === shown ? LOOK_EVERY_MS : LOOK_EVERY_MS / 4)
      const read = await readCards(file).catch((error: Error) => error)
      const stamp = stampOf(read)
      // A file that reads the same twice is not in the middle of being written.
      if (stamp === last && stamp !== shown) {
        shown = stamp
        state.set(stateOf(read))
        console.log(printable(summaryOf(state.get())))
      }
      last = stamp
    }
    await served.close()
    return EXIT.clean
  },
})
