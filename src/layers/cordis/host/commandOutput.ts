// Reads the output of a running command from the host, which keeps only its end and has no event for more.
import type { CommandOutput } from '../../../services/host/Shell.ts'

interface Reader {
  /** `lossy` when the host no longer has all from that byte on. */
  readFrom(byte: number): { readonly text: string; readonly nextOffset: number; readonly lossy: boolean }
}

export interface HostProcess {
  /** Not on the oldest hosts. */
  readonly observed?: Readonly<Record<CommandOutput['stream'], Reader>>
  /** Both streams since the last call, as one text. */
  readOutput(): { readonly delta: string; readonly lossy: boolean }
}

/** Gives what is new since the last call. `isLast` once the command has ended. */
export type ReadNew = (isLast: boolean) => CommandOutput[]

const REPLACEMENT = '\uFFFD'

function streamReader(stream: CommandOutput['stream'], reader: Reader): ReadNew {
  let offset = 0
  return isLast => {
    const { text, nextOffset, lossy } = reader.readFrom(offset)
    // A read can end inside a character, which then decodes as U+FFFD. Its bytes are left for the next read.
    const isCut = !isLast && !lossy && text !== '' && text.indexOf(REPLACEMENT) === text.length - 1
    const whole = isCut ? text.slice(0, -1) : text
    offset = isCut ? offset + Buffer.byteLength(whole) : nextOffset
    return whole === '' ? [] : [{ stream, text: whole, afterGap: lossy }]
  }
}

/** The oldest hosts give `out\n[stderr]\nerr`. */
function splitStreams({ delta, lossy }: ReturnType<HostProcess['readOutput']>): CommandOutput[] {
  const mark = /(?<=^|\n)\[stderr\]\n/.exec(delta)
  const parts = [
    { stream: 'stdout', text: delta.slice(0, mark?.index) },
    { stream: 'stderr', text: mark ? delta.slice(mark.index + mark[0].length) : '' },
  ] as const
  return parts.filter(({ text }) => text !== '').map((part, at) => ({ ...part, afterGap: lossy && at === 0 }))
}

export function outputReader(process: HostProcess): ReadNew {
  const { observed } = process
  if (!observed) return () => splitStreams(process.readOutput())
  const readers = [streamReader('stdout', observed.stdout), streamReader('stderr', observed.stderr)]
  return isLast => readers.flatMap(read => read(isLast))
}
