// A dividing line.
import * as Primitive from '@radix-ui/react-separator'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-separator {
  flex: none; background-color: var(--color-border);
  &:where([data-orientation='horizontal']) { width: 100%; height: 1px }
  &:where([data-orientation='vertical']) { width: 1px; min-height: 1em; &:where(:not([class*=' h-'])) { align-self: stretch } }
}
`)

export const Separator = part(Primitive.Root, 'separator', { decorative: true })
