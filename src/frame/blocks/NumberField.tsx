// A labelled field for a number.
import type * as Ui from '$dsh/ui'
import { useId } from 'react'
import { say } from '../kit/shared/part.tsx'
import { FieldNote, NumberBox } from './shared/NumberBox.tsx'
import { blockClass } from './shared/styles.ts'
import { useNumberInput } from './shared/useNumberInput.ts'

export const NumberField: typeof Ui.NumberField = props => {
  const { label, hint, placeholder, className } = props
  const id = useId()
  const { input, unit, problem } = useNumberInput(props)
  return (
    <div className={blockClass('ui-field', className)}>
      {label && (
        <label htmlFor={id} className="ui-label">
          {label}
        </label>
      )}
      <NumberBox
        {...input}
        id={id}
        unit={unit}
        placeholder={placeholder}
        aria-label={label ? undefined : (placeholder ?? unit ?? say('Number', '数值'))}
        aria-describedby={(problem ?? hint) === undefined ? undefined : `${id}-note`}
      />
      <FieldNote id={`${id}-note`} problem={problem} hint={hint} />
    </div>
  )
}
