// A card neither takes the focus from the composer nor scrolls the chat to what it focuses. The chat follows the reader's own moves.
import { reveal } from './chat.ts'
import { recentInput } from './input.ts'
import { scrollWithinFrame } from './within.ts'

const MOVING_KEYS = /^(?:Tab|Arrow\w+|Home|End|Page\w+)$/
const FOCUSABLE = 'button, input, select, textarea, a[href], summary, [tabindex], [contenteditable]'

const isReaderHere = (): boolean => document.hasFocus() || navigator.userActivation?.isActive

function containFocusCalls(): void {
  for (const prototype of [HTMLElement.prototype, SVGElement.prototype]) {
    const { focus } = prototype
    prototype.focus = function (this: HTMLElement | SVGElement, options) {
      if (!isReaderHere()) return
      const before = document.activeElement
      focus.call(this, { ...options, preventScroll: true })
      if (!options?.preventScroll && document.activeElement !== before) scrollWithinFrame(this, { block: 'nearest' })
    }
  }

  // `select()` focuses its field by itself.
  for (const prototype of [HTMLInputElement.prototype, HTMLTextAreaElement.prototype]) {
    const { select } = prototype
    prototype.select = function (this: HTMLElement) {
      this.focus()
      if (isReaderHere()) select.call(this)
    }
  }

  // So does a dialog as it opens, unless it is inert.
  for (const name of ['show', 'showModal'] as const) {
    const show = HTMLDialogElement.prototype[name]
    HTMLDialogElement.prototype[name] = function (this: HTMLDialogElement) {
      const { inert } = this
      this.inert = true
      try {
        show.call(this)
      } finally {
        this.inert = inert
      }
      const stops = [...this.querySelectorAll<HTMLElement>('[autofocus]'), ...this.querySelectorAll<HTMLElement>(FOCUSABLE), this]
      for (const stop of stops) if (!this.contains(document.activeElement)) stop.focus()
    }
  }

  const { focus } = window
  window.focus = () => void (isReaderHere() && focus.call(window))
}

function followReader(): void {
  function revealFocus(): void {
    if (document.activeElement && document.activeElement !== document.body) reveal(document.activeElement)
  }

  addEventListener(
    'focusin',
    () => {
      const input = recentInput()
      // Later, when the browser has done its own scrolling and the card has marked the field.
      setTimeout(() => {
        const isMove = input instanceof KeyboardEvent && MOVING_KEYS.test(input.key)
        const isFormError = input?.type === 'submit' && document.activeElement?.matches('[aria-invalid="true"], :invalid')
        if (isMove || isFormError) revealFocus()
      })
    },
    true,
  )
  // A Tab that enters the frame was pressed outside it, so only its release is heard here.
  addEventListener(
    'keyup',
    ({ key, altKey, ctrlKey, metaKey }) => key === 'Tab' && !altKey && !ctrlKey && !metaKey && revealFocus(),
    true,
  )
  // A game that cancels `pointerdown` would never get the focus, and its keys would go to the chat.
  addEventListener('click', ({ isTrusted }) => isTrusted && !document.hasFocus() && window.focus(), true)
}

export function containFocus(): void {
  containFocusCalls()
  followReader()
}
