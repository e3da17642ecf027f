// Opens the browser's own picker for a field of a card, on an unseen field of the page that lies over it.
import type { FromFrame } from '../../contract/bridge.ts'
import type { Sandbox } from './sandbox.ts'

type Pick = Extract<FromFrame, { type: 'pick' }>

let field: HTMLInputElement | HTMLSelectElement | undefined

function fieldFor({ kind, min, max, step, options }: Pick): HTMLInputElement | HTMLSelectElement {
  if (kind !== 'select-one') return Object.assign(document.createElement('input'), { type: kind, min, max, step })
  const select = document.createElement('select')
  for (const { label, value, disabled } of options) select.add(Object.assign(new Option(label, value), { disabled }))
  return select
}

const clamp = (value: number, most: number): number => Math.max(0, Math.min(value, most))

/** A picker has no event for closing, so this looks once a frame. It stops looking when the field loses the focus. */
function whenClosed(own: HTMLElement, then: () => void, wasOpen = false): void {
  if (document.activeElement !== own) return
  const isOpen = own.matches(':is(:open)')
  if (wasOpen && !isOpen) then()
  else requestAnimationFrame(() => whenClosed(own, then, isOpen))
}

export async function showPicker(pick: Pick, { element, post, hasGesture, focus }: Sandbox, signal: AbortSignal): Promise<void> {
  if (!(await hasGesture())) return
  field?.remove()
  const own = (field = Object.assign(fieldFor(pick), { value: pick.value, tabIndex: -1, ariaLabel: element.title }))
  const [x, y] = [clamp(pick.x, element.offsetWidth), clamp(pick.y, element.offsetHeight)]
  own.style.cssText = `position:absolute;box-sizing:border-box;opacity:0;pointer-events:none;color-scheme:${element.style.colorScheme};
    left:${element.offsetLeft + x}px;top:${element.offsetTop + y}px;
    width:${clamp(pick.width, element.offsetWidth - x)}px;height:${clamp(pick.height, element.offsetHeight - y)}px`
  own.oninput = () => post({ type: 'picked', value: own.value })
  element.after(own)
  signal.addEventListener('abort', () => own.remove())
  // Chromium closes the picker at once if the focus stays in the card's frame.
  own.focus({ preventScroll: true })
  own.showPicker()
  whenClosed(own, focus)
}
