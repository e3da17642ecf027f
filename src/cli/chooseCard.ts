// The one card that a command acts on.
import { printable } from '../checker/format.ts'
import { CannotRun } from '../utils/CannotRun.ts'
import { findPatchedCards, type FoundCard } from './cards.ts'
import { UsageError, wholeNumber } from './command.ts'

export const CARD_OPTION = { card: { value: 'N', help: 'Which card, of a file that holds several' } } as const

export async function chooseCard(operands: readonly string[], number: string | undefined, verb: string): Promise<FoundCard> {
  if (operands.length !== 1) throw new UsageError(`Name one file to ${verb}.`)
  const { cards } = await findPatchedCards(operands)
  if (cards.length === 0) throw new CannotRun(`${operands[0]} holds no card.`)
  if (cards.length > 1 && number === undefined) {
    const list = cards.map(({ name }, index) => `\n  ${index + 1}  ${printable(name)}`).join('')
    throw new UsageError(`${operands[0]} holds ${cards.length} cards. Choose one with --card:${list}`)
  }
  return cards[wholeNumber('card', number ?? '1', 1, cards.length) - 1]!
}
