// When a new version moves part of the card, React makes its elements anew. This carries over what lives only in the DOM:
// focus, the caret, and what the reader put into uncontrolled fields.

type Field = HTMLInputElement | HTMLTextAreaElement

const ATTRIBUTES = ['type', 'name', 'aria-label', 'placeholder']

interface Mark {
  readonly element: HTMLElement
  readonly label: string
  /** Its place among the elements with that label. */
  readonly index: number
  readonly focused: boolean
}

export interface Fields {
  /** The reader is in the middle of composing text with an input method. */
  isComposing(): boolean
  /** Runs a change of version. What finds no new element waits for a later one, unless this is the `last`. */
  keep<A>(change: () => A, last: boolean): A
  dispose(): void
}

const labelOf = (element: Element): string => [element.localName, ...ATTRIBUTES.map(name => element.getAttribute(name))].join('|')

function carry(from: HTMLElement, to: HTMLElement, { edited, focused }: { edited: boolean; focused: boolean }): void {
  const [old, fresh] = [from as Field, to as Field]
  if (edited && old.type !== 'file' && fresh.value !== old.value) fresh.value = old.value
  if (edited && 'checked' in old && 'checked' in fresh) fresh.checked = old.checked
  if (!focused || !document.hasFocus() || document.activeElement !== document.body) return
  to.focus({ preventScroll: true })
  if (typeof old.selectionStart === 'number') fresh.setSelectionRange(old.selectionStart, old.selectionEnd)
}

export function createFields(container: HTMLElement, onCompositionEnd: () => void): Fields {
  const edited = new Set<HTMLElement>()
  let waiting: Mark[] = []
  let composing = false

  const listeners: Record<string, (event: Event) => void> = {
    input: event => edited.add(event.target as HTMLElement),
    compositionstart: () => (composing = true),
    compositionend() {
      composing = false
      // React must see the text first.
      setTimeout(onCompositionEnd)
    },
  }
  for (const [type, listener] of Object.entries(listeners)) container.addEventListener(type, listener, true)

  const alike = (element: Element, label: string): HTMLElement[] =>
    [...container.querySelectorAll<HTMLElement>(element.localName)].filter(other => labelOf(other) === label)

  function mark(element: HTMLElement): Mark {
    const label = labelOf(element)
    return { element, label, index: alike(element, label).indexOf(element), focused: element === document.activeElement }
  }

  return {
    isComposing: () => composing && container.contains(document.activeElement),
    keep(change, last) {
      for (const element of edited)
        if (!element.isConnected && !waiting.some(other => other.element === element)) edited.delete(element)
      const watched = new Set([...edited, document.activeElement as HTMLElement])
      const marks = [
        ...waiting,
        ...[...watched].filter(element => element !== container && container.contains(element)).map(mark),
      ]
      const before = new Set(marks.flatMap(({ element, label }) => alike(element, label)))
      const result = change()
      waiting = marks.filter(({ element, label, index, focused }) => {
        if (element.isConnected) return false
        const successor = alike(element, label)[index]
        if (!successor || before.has(successor)) return !last
        carry(element, successor, { edited: edited.has(element), focused })
        if (edited.delete(element)) edited.add(successor)
        return false
      })
      return result
    },
    dispose() {
      for (const [type, listener] of Object.entries(listeners)) container.removeEventListener(type, listener, true)
    },
  }
}
