// Progress of long work, on standard error so that results can be piped.
import { printable } from '../checker/format.ts'

export interface Progress {
  /** Work on the next item begins. */
  readonly step: (item: string) => void
  /** Says how far the current item has come. */
  readonly within: (item: string) => void
  /** Clears the line. Call it before printing anything else. */
  readonly done: () => void
}

/** Quick work says nothing. */
const QUIET_MS = 1000
/** Where a line cannot be redrawn, as in a CI log. */
const LOG_EVERY_MS = 5000
const CLEAR_LINE = '\r\u001b[K'

export function startProgress(verb: string, total: number, stream: NodeJS.WriteStream = process.stderr): Progress {
  let count = 0
  let due = Date.now() + (stream.isTTY ? 0 : QUIET_MS)

  function within(item: string): void {
    const line = `${verb} ${count}/${total} ${printable(item)}`
    if (stream.isTTY) return void stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1))
    if (Date.now() < due) return
    due = Date.now() + LOG_EVERY_MS
    stream.write(`${line}\n`)
  }

  return {
    within,
    step(item) {
      count++
      within(item)
    },
    done() {
      if (stream.isTTY) stream.write(CLEAR_LINE)
    },
  }
}
