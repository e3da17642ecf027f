// Works through items that each spend the user's tokens: a few at once, until Ctrl+C or until they keep failing.
import { CannotRun } from '../../utils/CannotRun.ts'
import { startProgress } from '../progress.ts'

/** After so many items in a row with no answer, the rest would fail the same way. */
const MOST_FAILURES = 3

export interface Queue<Item> {
  readonly items: readonly Item[]
  readonly jobs: number
  /** For the progress line, and for an item in a message: `Asking`, `trial`. */
  readonly verb: string
  readonly noun: string
  /** The command that goes on after Ctrl+C. */
  readonly resume: string
}

/** `work` returns whether it got an answer. If it throws, the others are aborted. */
export async function workThrough<Item extends { readonly name: string }>(
  { items, jobs, verb, noun, resume }: Queue<Item>,
  work: (item: Item, signal: AbortSignal) => Promise<boolean>,
): Promise<void> {
  const waiting = [...items]
  const progress = startProgress(verb, waiting.length)
  const stop = new AbortController()
  const interrupt = (): void => stop.abort(new CannotRun(`Stopped. "${resume}" resumes.`))
  let failures = 0

  async function worker(): Promise<void> {
    for (let item = waiting.shift(); item && failures < MOST_FAILURES; item = waiting.shift()) {
      progress.step(item.name)
      failures = (await work(item, stop.signal)) ? 0 : failures + 1
      stop.signal.throwIfAborted()
    }
  }

  process.once('SIGINT', interrupt).once('SIGTERM', interrupt)
  await Promise.all(Array.from({ length: jobs }, () => worker().catch((error: unknown) => stop.abort(error))))
  process.off('SIGINT', interrupt).off('SIGTERM', interrupt)
  progress.done()
  stop.signal.throwIfAborted()
  if (failures >= MOST_FAILURES) console.error(`Stopped early: ${MOST_FAILURES} ${noun}s in a row got no answer.`)
}
