// The name of a control.
import * as Primitive from '@radix-ui/react-label'
import { css } from './shared/css.ts'
import { part } from './shared/part.tsx'

css(`
.kit-label {
  font-size: 0.875rem; font-weight: 500; line-height: 1.375rem;
  &:where([data-error='true']) { color: var(--color-danger-ink) }
  &:where(:disabled + *) { opacity: 0.4 }
  &:where(:has(> svg, > button)) { display: flex; align-items: center; gap: 8px }
}
`)

export const Label = part(Primitive.Root, 'label')
