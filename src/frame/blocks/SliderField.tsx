// A labelled slider, whose number can be typed too.
import type * as Ui from '$dsh/ui'
import { useId, useState } from 'react'
import { css } from '../kit/shared/css.ts'
import { say } from '../kit/shared/part.tsx'
import { textOf } from '../kit/shared/text.ts'
import { FieldNote, NumberBox } from './shared/NumberBox.tsx'
import { createFormatter, isPercent, toNumber } from './shared/numbers.ts'
import { Range } from './shared/Range.tsx'
import { blockClass } from './shared/styles.ts'
import { useNumberInput } from './shared/useNumberInput.ts'

css(`
.ui-slider .ui-slider-head {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0 8px; min-height: 28px;
  & > :where(.ui-number) { padding: 0 8px }
  & :where(.ui-number-input) { min-width: calc(var(--ui-target) * 2 - 40px); height: calc(var(--ui-target) * 1.5 - 20px); font-weight: 500; text-align: end }
}
`)

/** 1, or the largest power of ten below it that gives a narrow range some stops and can reach the first value. */
function defaultStep(min: number, max: number, first: number): number {
  const fits = (step: number): boolean =>
    (max - min) / step >= (step === 1 ? 2 : 20) &&
    [min, max, first].every(value => Math.abs(value / step - Math.round(value / step)) < 1e-6)
  return [1, 0.1, 0.01].find(fits) ?? 0.001
}

export const SliderField: typeof Ui.SliderField = props => {
  const { label, hint, disabled, className } = props
  const id = useId()
  const min = toNumber(props.min) ?? 0
  const [first] = useState(toNumber(props.value ?? props.defaultValue) ?? min)
  const max = toNumber(props.max) ?? Math.max(isPercent(props) ? 1 : 100, 2 * first)
  const step = toNumber(props.step) ?? defaultStep(min, max, first)
  const typed = { min: toNumber(props.limits?.[0]) ?? min, max: toNumber(props.limits?.[1]) ?? max }
  const { value = min, set, input, unit, problem } = useNumberInput({ ...props, ...typed, defaultValue: first, step })
  const name = textOf(label) || say('Value', '数值')
  const text = createFormatter(props)(value)
  return (
    <div className={blockClass('ui-field ui-slider', className)}>
      <div className="ui-slider-head">
        <label htmlFor={id} className="ui-label">
          {label}
        </label>
        {typeof props.format === 'function' ? (
          <span className="ui-title">{text}</span>
        ) : (
          <NumberBox
            {...input}
            unit={unit}
            aria-label={say(`${name}, number`, `${name}，数值`)}
            style={{ width: `${Math.max(input.value.length, 2) + 0.5}ch` }}
          />
        )}
      </div>
      <Range
        {...{ id, min, max, step, value, disabled }}
        onChange={set}
        aria-label={label ? undefined : name}
        aria-valuetext={text}
        aria-describedby={(problem ?? hint) === undefined ? undefined : `${id}-note`}
      />
      <FieldNote id={`${id}-note`} problem={problem} hint={hint} />
    </div>
  )
}
