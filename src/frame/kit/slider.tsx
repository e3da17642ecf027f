// A number or a range, chosen by dragging.
import * as Primitive from '@radix-ui/react-slider'
import { useEffect, type ComponentProps, type ReactNode } from 'react'
import { css, DISABLED, FOCUS_RING, onTouch } from './shared/css.ts'
import { part, say } from './shared/part.tsx'

css(`
.kit-slider {
  position: relative; display: flex; align-items: center; width: 100%; height: 20px; cursor: pointer; touch-action: none; user-select: none; ${DISABLED}
  &:where([data-orientation='vertical']) { flex-direction: column; width: 20px; height: 100%; min-height: 120px }
}
.kit-slider-track {
  position: relative; flex: 1; border-radius: 999px; background-color: var(--dsw-alias-border-l3);
  &:where([data-orientation='horizontal']) { height: 4px }
  &:where([data-orientation='vertical']) { width: 4px }
}
.kit-slider-range {
  position: absolute; border-radius: inherit; background-color: var(--color-accent);
  &:where([data-orientation='horizontal']) { height: 100% }
  &:where([data-orientation='vertical']) { width: 100% }
}
.kit-slider-thumb { display: block; width: 16px; height: 16px; border: 2px solid var(--color-accent); border-radius: 50%; background-color: var(--color-page); ${FOCUS_RING} }
${onTouch(`
  .kit-slider:where([data-orientation='horizontal']) { min-height: 40px }
  .kit-slider:where([data-orientation='vertical']) { min-width: 40px }
  .kit-slider-thumb { width: 24px; height: 24px }`)}
`)

const Root = part(Primitive.Root, 'slider')
const Track = part(Primitive.Track, 'slider-track')
const Range = part(Primitive.Range, 'slider-range')
const Thumb = part(Primitive.Thumb, 'slider-thumb')

type Values = number | number[] | undefined
type Props = Omit<ComponentProps<typeof Root>, 'value' | 'defaultValue'> & { value?: Values; defaultValue?: Values }

const asList = (values: Values): number[] | undefined => (typeof values === 'number' ? [values] : values)

/** The thumb is the control, and `<label for>` cannot name it. */
function linkLabel(id: string): void {
  const label = document.querySelector(`label[for="${CSS.escape(id)}"]`)
  if (label === null) return
  label.id ||= `${id}-label`
  for (const thumb of document.querySelectorAll(`#${CSS.escape(id)} [role="slider"]`))
    thumb.setAttribute('aria-labelledby', label.id)
}

export function Slider({ value, defaultValue, 'aria-label': label, 'aria-labelledby': labelledBy, ...props }: Props): ReactNode {
  useEffect(() => {
    if (props.id !== undefined && (label ?? labelledBy) === undefined) linkLabel(props.id)
  })
  const thumbs = (asList(value) ?? asList(defaultValue))?.length ?? 1
  const name = label ?? say('Value', '数值')
  return (
    <Root value={asList(value)} defaultValue={asList(defaultValue)} {...props}>
      <Track>
        <Range />
      </Track>
      {Array.from({ length: thumbs }, (_, index) => (
        <Thumb key={index} aria-label={thumbs > 1 ? `${name} ${index + 1}` : name} aria-labelledby={labelledBy} />
      ))}
    </Root>
  )
}
