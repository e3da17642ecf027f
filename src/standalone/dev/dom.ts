// The few elements that the dev page is made of.
import type { WritableStore } from '../../utils/store.ts'

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

export const button = (label: string, onclick: () => void): HTMLButtonElement =>
  element('button', { type: 'button', className: 'lui-button', onclick }, label)

/** A button for each value. The one that `store` holds is pressed. */
export function choice<Value>(
  label: string,
  options: readonly (readonly [Value, string])[],
  store: WritableStore<Value>,
): HTMLElement {
  const buttons = options.map(([value, name]) => button(name, () => store.set(value)))
  const draw = (): void => buttons.forEach((each, index) => (each.ariaPressed = String(options[index]![0] === store.get())))
  store.subscribe(draw)
  draw()
  return element(
    'div',
    { role: 'group', ariaLabel: label, className: 'choice' },
    element('span', { className: 'lui-quiet' }, label),
    ...buttons,
  )
}
