// `showPicker()`, which a browser refuses in a frame of another origin, except for colours and files. The page opens the picker on
// a field of its own at the same place, and what the reader picks comes back as if they had typed it.
import { PICKER_KINDS } from '../../contract/pickers.ts'
import type { Post } from '../port.ts'

type Field = HTMLInputElement | HTMLSelectElement

/** Returns the function that takes the reader's choice. */
export function sharePickers(post: Post): (value: string) => void {
  let open: Field | undefined

  for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
    const { showPicker } = prototype
    prototype.showPicker = function (this: Field) {
      if (this.type === 'color' || this.type === 'file') return showPicker.call(this)
      const kind = PICKER_KINDS.find(name => name === this.type)
      if (this.disabled) throw new DOMException('A disabled field has no picker.', 'InvalidStateError')
      // A text field shows its suggestions once the reader types in it.
      if (!kind) return this.focus()
      // A field that is hidden behind a button has no place of its own.
      const { x, y, width, height } = (this.checkVisibility() ? this : (document.activeElement ?? this)).getBoundingClientRect()
      const [min = '', max = '', step = ''] = ['min', 'max', 'step'].map(name => this.getAttribute(name) ?? '')
      const options = Array.from('options' in this ? this.options : [], option => ({
        label: option.label,
        value: option.value,
        disabled: option.matches(':disabled'),
      }))
      // oxlint-disable-next-line typescript/no-this-alias -- the choice arrives later, in a message
      open = this
      // The page's field takes the focus, and gives it back to the frame when the picker closes.
      const opener = document.activeElement as HTMLElement | null
      addEventListener('focus', () => opener?.focus({ preventScroll: true }), { once: true })
      post({ type: 'pick', kind, value: this.value, min, max, step, options, x, y, width, height })
    }
  }

  return value => {
    if (!open) return
    // React ignores an event whose value was set through the element's own setter.
    Reflect.set(Object.getPrototypeOf(open), 'value', value, open)
    for (const type of ['input', 'change']) open.dispatchEvent(new Event(type, { bubbles: true }))
  }
}
