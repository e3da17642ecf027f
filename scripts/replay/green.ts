// The replay model's follow-up: "make it green" patches the newest card of the chat.
import { PATCH_LANGUAGE } from '../../src/markdown/fences.ts'
import { currentVersions, fencesOf, idOf, resolveFences } from '../../src/markdown/versions.ts'
import { fence } from '../../src/node/teaching/situation.ts'
import type { ModelRequest } from '../dsh/model.ts'

export const ASKS_FOR_GREEN = /\bgreen\b|绿/i

const GREEN_ACCENT =
  '[--color-accent:var(--color-success)] [--color-accent-soft:var(--color-success-soft)] [--color-accent-ink:var(--color-success-ink)]'

/** Blue is the default of a Chart, and of a Choice, so those are given a colour. */
const green = (line: string): string =>
  line
    .replace(/\bchart-1\b/g, 'chart-6')
    .replace(/(?<!on|\[--color)([-"])accent\b/g, '$1success')
    .replace(/<Chart\b(?! colors)/, "<Chart colors={['chart-6', 'chart-2', 'chart-4']}")
    .replace(/<Choice\b(?! className)/, `<Choice className="${GREEN_ACCENT}"`)

/** The line at `index`, with as many of the next as it takes to occur only once. */
function uniqueRun(lines: readonly string[], index: number): string[] {
  const source = lines.join('\n')
  let end = index + 1
  while (end < lines.length && source.split(lines.slice(index, end).join('\n').trim()).length > 2) end++
  return lines.slice(index, end)
}

function blocksFor(source: string): string[] {
  const lines = source.split('\n')
  return lines.flatMap((line, index) => {
    if (green(line) === line) return []
    const before = uniqueRun(lines, index)
    // Blocks apply in order, so the next one must match what this one leaves.
    lines[index] = green(line)
    const after = lines.slice(index, index + before.length)
    return ['<<<<<<< SEARCH', before.join('\n').trim(), '=======', after.join('\n').trim(), '>>>>>>> REPLACE'].join('\n')
  })
}

/** A patch with one block for each line that has a blue in it, or the reason why there is none. */
export function makeItGreen({ said }: ModelRequest): string {
  const replies = said.filter(({ role }) => role === 'assistant')
  const cards = currentVersions(resolveFences(replies.flatMap(({ text }, turn) => fencesOf(turn, 1, [text], false))))
  const card = cards.at(-1)
  if (!card) return 'There is no card in this chat yet. Ask for the loan calculator first.'
  const blocks = blocksFor(card.source)
  if (blocks.length === 0) return 'That card has no blue left to change.'
  const patch = fence(blocks.join('\n'), `${PATCH_LANGUAGE} id=${idOf(cards, card)}`)
  return `This sends only the lines that change, and the card keeps what you did in it.\n\n${patch}`
}
