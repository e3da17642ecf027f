// A field of several lines.
import { css, FIELD } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`.kit-textarea { display: block; min-height: 72px; ${FIELD} }`)

export const Textarea = part('textarea', 'textarea')
