// A field of one line.
import { css, FIELD } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`.kit-input { display: block; height: 36px; ${FIELD} &::file-selector-button { font-weight: 500 } }`)

export const Input = part('input', 'input')
