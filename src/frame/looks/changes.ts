// Tells of everything that can change how a card is laid out, before the browser paints it.

/** These resize or reveal something with no change to the DOM. `load` and `error` are an image's. */
const EVENTS = ['load', 'error', 'loadedmetadata', 'toggle', 'animationend', 'transitionend', 'focusin']
const ATTRIBUTES = ['class', 'style', 'hidden', 'open', 'data-state']

const isOurs = (node: Node): boolean => node instanceof HTMLElement && 'live' in node.dataset

function elementsOf(records: readonly MutationRecord[]): Element[] {
  const elements = new Set<Element>()
  for (const { type, target, addedNodes } of records) {
    const holder = target instanceof Element ? target : target.parentElement
    if (holder && (type === 'attributes' || holder instanceof HTMLStyleElement)) elements.add(holder)
    for (const node of addedNodes) {
      if (!(node instanceof Element) || isOurs(node) || elements.has(node)) continue
      elements.add(node)
      for (const inner of node.querySelectorAll('*')) elements.add(inner)
    }
  }
  return Array.from(elements)
}

/** `onChange` gets the elements that were added or restyled, which may be none. `flush` delivers what is waiting at once. */
export function watchChanges(root: HTMLElement, onChange: (elements: Element[]) => void): { flush(): void } {
  const changed = (): void => onChange([])
  const mutations = new MutationObserver(records => onChange(elementsOf(records)))
  mutations.observe(document.documentElement, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ATTRIBUTES,
  })

  // By timer, since a change of size made inside a resize callback is reported to the card as an error.
  const sizes = new ResizeObserver(() => setTimeout(changed))
  sizes.observe(root)
  sizes.observe(document.body)
  for (const type of EVENTS) document.addEventListener(type, changed, { capture: true })
  document.fonts.addEventListener('loadingdone', changed)

  return {
    flush() {
      const records = mutations.takeRecords()
      if (records.length > 0) onChange(elementsOf(records))
    },
  }
}
