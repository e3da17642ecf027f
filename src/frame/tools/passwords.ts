// Keeps what the reader typed into a password field out of all that goes to the model.
import type { FrameAccess } from '../../contract/frameTools.ts'

export const HIDDEN = '••••••'
/** A shorter value would match all over a card's ordinary text. Its own field is hidden all the same. */
const SHORTEST_MATCHED = 4

export interface Passwords {
  readonly isField: (element: Element) => boolean
  readonly isPassword: (text: string) => boolean
  /** The text, with each password replaced: a card may echo one, or log it. */
  readonly hide: (text: string) => string
  readonly anyTyped: boolean
}

export function passwordsOf(frame: FrameAccess): Passwords {
  const fields = frame.passwordFields()
  const values = fields.map(field => field.value).filter(value => value !== '')
  const matched = values
    .filter(value => value.length >= SHORTEST_MATCHED)
    .flatMap(value => [value, JSON.stringify(value).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
  return {
    isField: element => fields.includes(element as HTMLInputElement),
    isPassword: text => values.includes(text),
    hide: text => matched.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text),
    anyTyped: values.length > 0,
  }
}
