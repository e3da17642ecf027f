// Words why a patch did not apply, for the model and for `check`.
import { counted, printable } from '../../checker/format.ts'
import type { PatchFailure } from '../../markdown/patch.ts'
import { nearestLine } from '../../markdown/patch/nearest.ts'

const CONTEXT_LINES = 2
const MOST_LINES = 16
const LINE_CHARACTERS = 240
const MOST_NAMES = 20

export interface Explanation {
  readonly message: string
  readonly fix: string
  /** Numbered lines of the card's source. */
  readonly lines: readonly string[]
}

const FORM = 'Write each block as the lines <<<<<<< SEARCH, the old text, =======, the new text, >>>>>>> REPLACE.'

const MALFORMED = {
  'no-blocks': 'The patch has no SEARCH/REPLACE block.',
  unclosed: 'A block has no >>>>>>> REPLACE line.',
  'no-divider': 'A block has no ======= line.',
  'stray-marker': 'A marker stands outside any block. If the text itself holds such markers, make those of the block wider.',
} as const

/** `from` counts from 0. A long line is cut, and ends with an ellipsis. */
const numbered = (source: string, from: number, count: number): string[] =>
  source
    .replace(/\n$/, '')
    .split('\n')
    .slice(from, from + count)
    .map((line, at) => {
      const text = line.length > LINE_CHARACTERS ? `${line.slice(0, LINE_CHARACTERS).toWellFormed()}…` : line
      return `  ${from + at + 1} | ${printable(text)}`
    })

export function explainFailure(failure: PatchFailure): Explanation {
  switch (failure.reason) {
    case 'no-card': {
      const names = failure.known.slice(-MOST_NAMES).map(printable).join(', ')
      const fix = `${names ? `Name one of these: ${names}` : 'Write the card whole'}. A canvas is changed by editing its file.`
      return { message: names ? 'No card before the patch has that id.' : 'There is no card before the patch.', fix, lines: [] }
    }
    case 'not-found': {
      const { block, search, source } = failure
      if (search.every(line => line.trim() === ''))
        return {
          message: `The SEARCH text of block ${block + 1} is empty.`,
          fix: 'Search for a line beside the new text, and repeat it.',
          lines: [],
        }
      const from = Math.max(0, nearestLine(source, search) - CONTEXT_LINES)
      return {
        message: `The SEARCH text of block ${block + 1} is not in the card${block > 0 ? ', as the blocks before it leave that' : ''}.`,
        fix: 'Copy it exactly. The nearest lines are:',
        lines: numbered(source, from, Math.min(MOST_LINES, search.length + 2 * CONTEXT_LINES)),
      }
    }
    case 'ambiguous': {
      const { block, source, matches } = failure
      return {
        message: `The SEARCH text of block ${block + 1} matches more than once.`,
        fix: `Add lines around it until it matches once. Here are ${counted(matches.length, 'place')}:`,
        lines: [...new Set(matches.flatMap(line => numbered(source, Math.max(0, line - 1), 3)))],
      }
    }
    default:
      return { message: MALFORMED[failure.reason], fix: FORM, lines: [] }
  }
}

export function describeFailure(failure: PatchFailure): string {
  const { message, fix, lines } = explainFailure(failure)
  return [`${message} ${fix}`, ...lines].join('\n')
}
