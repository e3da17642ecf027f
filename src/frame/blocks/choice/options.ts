// The many ways in which a card lists options, as one.
import type { ChoiceProps, Option as GivenOption } from '$dsh/ui'
import type { ReactNode } from 'react'

export interface Option {
  readonly value: unknown
  readonly label: ReactNode
  readonly hint?: ReactNode
  readonly disabled?: boolean
}

function readOption(given: GivenOption): Option {
  if (typeof given !== 'object') return { value: given, label: String(given) }
  if (Array.isArray(given)) return { value: given[0], label: given[0] as string, hint: given[1] as ReactNode }
  const { id, value = id, label, title, name, text, hint, description, disabled } = given as Record<string, ReactNode>
  const shown = label ?? title ?? name ?? text ?? String(value)
  return { value: value ?? shown, label: shown, hint: hint ?? description, disabled: Boolean(disabled) }
}

export function readOptions(given: ChoiceProps['options']): Option[] {
  if (Array.isArray(given)) return given.filter(option => option != null).map(readOption)
  return Object.entries(given ?? {}).map(([value, label]) => ({ value, label: label as ReactNode }))
}

/** An answer is an option's value or, if no option has that value, its index or its label. */
export function correctValues(answers: readonly unknown[], options: readonly Option[]): unknown[] {
  const find = (answer: unknown): Option | undefined =>
    options.find(option => option.value === answer) ??
    (typeof answer === 'number' ? options[answer] : undefined) ??
    options.find(option => String(option.label) === String(answer))
  return answers.map(answer => find(answer)?.value)
}
