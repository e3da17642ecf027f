// The output that a card has not yet taken from `spawn`. Past a limit the oldest goes, and a line says so.
import { LIMITS } from '../../../contract/limits.ts'

interface Output {
  readonly stream: 'stdout' | 'stderr'
  readonly text: string
}

interface CommandOutput extends Output {
  /** Output before this was lost. */
  readonly afterGap: boolean
}

const GAP: Output = { stream: 'stderr', text: '\n[Some output was skipped here: it came faster than it was read.]\n' }

export interface Backlog {
  readonly add: (output: CommandOutput) => void
  readonly take: () => Output | undefined
}

export function createBacklog(): Backlog {
  const waiting: CommandOutput[] = []
  let characters = 0

  function shift(): Output {
    const { stream, text } = waiting.shift()!
    characters -= text.length
    return { stream, text }
  }

  return {
    add(output) {
      waiting.push(output)
      characters += output.text.length
      while (characters > LIMITS.commandBacklogCharacters && waiting.length > 1) {
        shift()
        waiting[0] = { ...waiting[0]!, afterGap: true }
      }
    },
    take() {
      const [first] = waiting
      if (!first?.afterGap) return first && shift()
      waiting[0] = { ...first, afterGap: false }
      return { ...GAP }
    },
  }
}
