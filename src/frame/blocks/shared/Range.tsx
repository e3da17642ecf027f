// The browser's own range input in the host's look. It brings touch, keys and screen reader support with it.
import type { ComponentProps, CSSProperties, ReactNode } from 'react'
import { css, DISABLED } from '../../kit/shared/css.ts'

const TRACK = `height: 4px; border-radius: 2px; background: linear-gradient(to right, var(--color-accent) var(--ui-filled), var(--dsw-alias-border-l3) 0)`
const THUMB = `appearance: none; box-sizing: border-box; width: 16px; height: 16px; border: 2px solid var(--color-accent); border-radius: 50%; background: var(--color-page)`

// A browser drops a whole rule that names another browser's pseudo-element, so each has its own.
css(`
.ui-range { appearance: none; width: 100%; min-width: 0; height: calc(2 * var(--ui-target) - 40px); border-radius: 6px; cursor: pointer; touch-action: pan-y; ${DISABLED} }
.ui-range::-webkit-slider-runnable-track { ${TRACK} }
.ui-range::-moz-range-track { ${TRACK} }
.ui-range::-webkit-slider-thumb { ${THUMB}; margin-top: -6px }
.ui-range::-moz-range-thumb { ${THUMB} }
@media (forced-colors: active) { .ui-range::-webkit-slider-runnable-track { border: 1px solid } }
`)

type Props = Omit<ComponentProps<'input'>, 'onChange'> & {
  min: number
  max: number
  value: number
  onChange: (value: number) => void
}

export function Range({ onChange, ...props }: Props): ReactNode {
  const share = (props.value - props.min) / (props.max - props.min) || 0
  const style = { '--ui-filled': `${100 * share}%` } as CSSProperties
  return (
    <input type="range" className="ui-range" style={style} {...props} onChange={event => onChange(event.target.valueAsNumber)} />
  )
}
