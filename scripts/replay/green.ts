// The replay model's follow-up: "make it green" patches the newest card of the chat.
import { PATCH_LANGUAGE } from '../../src/markdown/fences.ts'
import { currentVersions, fencesOf, idOf, resolveFences } from '../../src/markdown/versions.ts'
import { fence } from '../../src/node/teaching/situation.ts'
import type { ModelRequest } from '../dsh/model.ts'

export const ASKS_FOR_GREEN = /\bgreen\b|绿/i

const green = (line: string): string => line.replace(/\bchart-1\b/g, 'chart-6').replace(/(?<!on)-accent\b/g, '-success')

/** A patch with one block for each line that has a blue in it, or the reason why there is none. */
export function makeItGreen({ said }: ModelRequest): string {
  const replies = said.filter(({ role }) => role === 'assistant')
  const cards = currentVersions(resolveFences(replies.flatMap(({ text }, turn) => fencesOf(turn, 1, [text], false))))
  const card = cards.at(-1)
  if (!card) return 'There is no card in this chat yet. Ask for the loan calculator first.'
  const blue = card.source.split('\n').filter(line => green(line) !== line)
  if (blue.length === 0) return 'That card has no blue left to change.'
  const blocks = blue.map(line => ['<<<<<<< SEARCH', line.trim(), '=======', green(line).trim(), '>>>>>>> REPLACE'].join('\n'))
  const patch = fence(blocks.join('\n'), `${PATCH_LANGUAGE} id=${idOf(cards, card)}`)
  return `This sends only the lines that change, and the card keeps what you did in it.\n\n${patch}`
}
