// A field of one line.
import { css, FIELD, TOUCH_HEIGHT } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`.kit-input { display: block; height: 36px; ${FIELD} ${TOUCH_HEIGHT} &::file-selector-button { font-weight: 500 } }`)

export const Input = part('input', 'input')
