// The state that lives only in the DOM: focus, the caret, and what the reader put into uncontrolled fields. It is copied to the
// new elements when a new version makes React replace them, and read and written whole for a snapshot.

type Field = HTMLInputElement | HTMLTextAreaElement

const ATTRIBUTES = ['type', 'name', 'aria-label', 'placeholder']

/** An element to follow through a change of version. */
interface Mark {
  readonly element: HTMLElement
  readonly label: string
  /** Its place among the elements with that label. */
  readonly index: number
  /** Its place among all the elements with its tag, for when an edit has changed its label. */
  readonly place: number
  readonly focused: boolean
}

export interface Fields {
  /** The reader is in the middle of composing text with an input method. */
  isComposing(): boolean
  /** The keyboard's focus is in one of the card's fields. */
  isTyping(): boolean
  /** Runs a change of version. A field that it removes is looked for again after later changes, unless this is the `last`. */
  keep<A>(change: () => A, last: boolean): A
  dispose(): void
}

const FIELDS = 'input, textarea, select, details'

export const isField = (node: Node): boolean => node instanceof Element && node.matches(FIELDS)

/** The properties that hold what the reader did, each with the element that has it. A chosen file makes it uncopyable. */
const propertiesOf = (container: HTMLElement): Array<readonly [Element, string]> =>
  Array.from(container.querySelectorAll('input, textarea, option, details'), element => {
    const { localName, type, files } = element as HTMLInputElement
    if (localName === 'option' || localName === 'details') return [element, localName === 'option' ? 'selected' : 'open']
    return [element, type === 'checkbox' || type === 'radio' ? 'checked' : files?.length ? 'files' : 'value']
  })

export const readFields = (container: HTMLElement): unknown[] =>
  propertiesOf(container).map(([element, name]) => Reflect.get(element, name))

/** Does nothing if the card does not have as many fields as it had. */
export function writeFields(container: HTMLElement, values: readonly unknown[]): void {
  const properties = propertiesOf(container)
  for (const [index, [element, name]] of properties.length === values.length ? properties.entries() : []) {
    const [now, saved] = [Reflect.get(element, name), values[index]]
    if (now !== saved && typeof now === typeof saved) Reflect.set(element, name, saved)
  }
}

const labelOf = (element: Element): string => [element.localName, ...ATTRIBUTES.map(name => element.getAttribute(name))].join('|')

function copyField(from: HTMLElement, to: HTMLElement, { edited, focused }: { edited: boolean; focused: boolean }): void {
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
      // The `input` event with the composed text may follow this one, and React must handle it first.
      setTimeout(onCompositionEnd)
    },
  }
  for (const [type, listener] of Object.entries(listeners)) container.addEventListener(type, listener, true)

  const alike = (element: Element, label: string): HTMLElement[] => withTag(element).filter(other => labelOf(other) === label)

  const withTag = (element: Element): HTMLElement[] => [...container.querySelectorAll<HTMLElement>(element.localName)]

  function mark(element: HTMLElement): Mark {
    const label = labelOf(element)
    const [index, place] = [alike(element, label).indexOf(element), withTag(element).indexOf(element)]
    return { element, label, index, place, focused: element === document.activeElement }
  }

  return {
    isComposing: () => composing && container.contains(document.activeElement),
    isTyping: () => document.hasFocus() && container.querySelector(':is(input, textarea, [contenteditable]):focus') !== null,
    keep(change, last) {
      for (const element of edited)
        if (!element.isConnected && !waiting.some(other => other.element === element)) edited.delete(element)
      const watched = new Set([...edited, document.activeElement as HTMLElement])
      const marks = [
        ...waiting,
        ...[...watched].filter(element => element !== container && container.contains(element)).map(mark),
      ]
      const before = new Set(marks.flatMap(({ element }) => withTag(element)))
      const result = change()
      waiting = marks.filter(({ element, label, index, place, focused }) => {
        if (element.isConnected) return false
        const successor = alike(element, label)[index] ?? (last ? withTag(element)[place] : undefined)
        if (!successor || before.has(successor) || (successor as Field).type !== (element as Field).type) return !last
        copyField(element, successor, { edited: edited.has(element), focused })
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
