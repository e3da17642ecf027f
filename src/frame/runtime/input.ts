// Watches the reader's clicks and keys, and notices when one of them changes something that is not in the card's own hooks:
// the tab that a kit `Tabs` keeps for itself, a store, or the DOM. Such state can be neither saved nor moved to a new mount.
//
// A change counts if it is made during the event and before any of the card's components renders. Later ones follow from props:
//   click → Tabs sets its own state                              counts
//   click → the card sets state → renders → a chart animates     does not
import * as React from 'react'
import { isField } from './fields.ts'

type Callback = (...args: unknown[]) => unknown

const EVENTS = 'pointerdown pointerup mousedown mouseup click keydown input change submit drop wheel'.split(' ')

export class Input {
  /** Counts the reader's clicks, key presses and edits. */
  count = 0
  hasForeignState = false
  /** React with its state hooks watched. Libraries and cards get this one for "react". */
  readonly react: typeof React
  private event: Event | undefined
  private hasRendered = false
  private readonly stop = new AbortController()
  private readonly observer = new MutationObserver(records => this.noteMutations(records))

  constructor(container: HTMLElement, onInput: () => void) {
    const listener = (event: Event): void => {
      // An event inside another is the code's doing, as when a kit Switch clicks its hidden checkbox.
      if (this.event?.eventPhase) return
      const target = event.target as Element
      this.event = event
      this.hasRendered = false
      if (['click', 'keydown', 'input'].includes(event.type)) this.count++
      // Text in a `contentEditable` element, or in a field inside a portal, is not among the fields that a snapshot takes.
      if (event.type === 'input' && !(isField(target) && container.contains(target))) this.hasForeignState = true
      this.observer.observe(container, { subtree: true, childList: true, attributes: true, characterData: true })
      onInput()
    }
    const { signal } = this.stop
    for (const type of EVENTS) {
      window.addEventListener(type, listener, { capture: true, passive: true, signal })
      window.addEventListener(type, () => this.noteMutations(this.observer.takeRecords()), { passive: true, signal })
    }

    // A setter, and a store's `subscribe`, must be the same function on every render.
    const known = new WeakMap<object, unknown>()
    const cached = <A extends object>(key: A, make: () => unknown): A => (known.get(key) ?? known.set(key, make()).get(key)) as A
    const watched =
      (change: Callback): Callback =>
      (...args) => {
        this.hasForeignState ||= this.isHandling()
        return change(...args)
      }
    const watchSetter = ([value, set]: unknown[]): unknown[] => [value, cached(set as Callback, () => watched(set as Callback))]
    const hooks = {
      useState: (initial: unknown) => watchSetter(React.useState(initial)),
      useReducer: (...args: Parameters<typeof React.useReducer>) => watchSetter(React.useReducer(...args)),
      useSyncExternalStore: (subscribe: (notify: Callback) => () => void, read: () => unknown) =>
        React.useSyncExternalStore(
          cached(subscribe, () => (notify: Callback) => subscribe(watched(notify))),
          read,
        ),
    }
    const react = { ...React, ...hooks }
    this.react = Object.assign(react, { default: react }) as unknown as typeof React
  }

  /** One of the reader's events is being dispatched, and none of the card's components has rendered since it began. */
  isHandling(): boolean {
    return Boolean(this.event?.eventPhase) && !this.hasRendered
  }

  /** Called when one of the card's components renders. */
  endHandling(): void {
    if (this.isHandling()) this.noteMutations(this.observer.takeRecords())
    this.hasRendered = true
  }

  dispose(): void {
    this.stop.abort()
    this.observer.disconnect()
  }

  private noteMutations(records: readonly MutationRecord[]): void {
    // React rewrites a field's attributes after every change event, even if nothing renders.
    this.hasForeignState ||= this.isHandling() && records.some(({ target }) => !isField(target))
    this.observer.disconnect()
  }
}
