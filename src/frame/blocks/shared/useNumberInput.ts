// A text input that edits a number. The text is the reader's while they type; the card only ever gets a valid number.
import type { FieldProps } from '$dsh/ui'
import { useRef, useState, type ComponentProps } from 'react'
import { say } from '../../kit/shared/part.tsx'
import { createFormatter, isPercent, parseNumber, readerLocale, tidy, toNumber, unitOf } from './numbers.ts'

export interface NumberInput {
  readonly value: number | undefined
  readonly set: (value: number) => void
  readonly unit: string | undefined
  /** Why the text has not been passed on, if that needs saying. */
  readonly problem: string | undefined
  readonly input: ComponentProps<'input'> & { value: string }
}

const KEY_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 }
/** The beginning of a number, which is no mistake yet. */
const HALF_TYPED = /^[-+−]?[\d\s.,'’]*(?:e[-+]?)?$/i

export function useNumberInput(props: FieldProps): NumberInput {
  const { locale = readerLocale(), digits } = props
  const [own, setOwn] = useState(toNumber(props.defaultValue))
  const [draft, setDraft] = useState<string>()
  const [isComposing, setComposing] = useState(false)
  const before = useRef<number>(undefined)
  const value = props.value === undefined ? own : toNumber(props.value)
  const min = toNumber(props.min) ?? -Infinity
  const max = toNumber(props.max) ?? Infinity
  const scale = isPercent(props) ? 100 : 1
  const unit = unitOf(props)
  // A year such as 2026 reads badly with a separator, so groups start at five digits.
  const shown = new Intl.NumberFormat(locale, {
    useGrouping: 'min2',
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 10,
  })

  function read(text: string): number | undefined {
    const typed = parseNumber(text, locale, unit)
    if (typed === undefined) return undefined
    const places = digits ?? (props.format === 'integer' ? 0 : undefined)
    const rounded = places === undefined ? typed : Number(typed.toFixed(places))
    return scale === 1 ? rounded : tidy(rounded / scale)
  }

  function set(wanted: number): void {
    const next = Math.min(max, Math.max(min, wanted))
    setOwn(next)
    if (next !== value) props.onChange?.(next)
  }

  function type(text: string): void {
    const typed = read(text)
    if (typed !== undefined && typed >= min && typed <= max) set(typed)
  }

  /** A number out of range goes to the nearest limit. Anything else goes back to the value. */
  function commit(): void {
    const typed = draft === undefined ? undefined : read(draft)
    if (typed !== undefined) set(typed)
    setDraft(undefined)
  }

  function problem(): string | undefined {
    if (draft === undefined || isComposing) return undefined
    const typed = read(draft)
    const limit = createFormatter(props)
    if (typed === undefined) return HALF_TYPED.test(draft) ? undefined : say('Enter a number', '请输入数字')
    if (typed < min) return say(`At least ${limit(min)}`, `最小为 ${limit(min)}`)
    return typed > max ? say(`At most ${limit(max)}`, `最大为 ${limit(max)}`) : undefined
  }

  const input: NumberInput['input'] = {
    type: 'text',
    role: 'spinbutton',
    // A phone's decimal keypad has no minus key.
    inputMode: min >= 0 ? 'decimal' : 'text',
    autoComplete: 'off',
    disabled: props.disabled,
    value: draft ?? (value === undefined ? '' : shown.format(tidy(value * scale))),
    'aria-valuenow': value,
    'aria-valuetext': value === undefined ? undefined : createFormatter(props)(value),
    'aria-valuemin': toNumber(min),
    'aria-valuemax': toNumber(max),
    'aria-invalid': problem() !== undefined,
    onFocus: () => void (before.current = value),
    onBlur: commit,
    onChange({ target }) {
      setDraft(target.value)
      if (!isComposing) type(target.value)
    },
    onCompositionStart: () => setComposing(true),
    onCompositionEnd({ currentTarget }) {
      setComposing(false)
      type(currentTarget.value)
    },
    onKeyDown(event) {
      if (event.nativeEvent.isComposing) return
      if (event.key === 'Enter') return commit()
      const steps = KEY_STEPS[event.key]
      const isUndo = event.key === 'Escape' && draft !== undefined
      if (steps === undefined && !isUndo) return
      event.preventDefault()
      setDraft(undefined)
      const next = steps === undefined ? before.current : tidy((value ?? 0) + steps * (toNumber(props.step) ?? 1 / scale))
      if (next !== undefined) set(next)
    },
  }
  return { value, set, unit, problem: problem(), input }
}
