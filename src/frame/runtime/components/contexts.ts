// Keeps the first context object of each family for the life of the frame. A new one would remount all that its provider holds.
import type { View } from './Session.ts'

/** Where React keeps the value that a context has with no provider above. */
interface Context {
  _currentValue: unknown
}

export interface Contexts {
  proxy(id: string, definition: unknown): unknown
  /** Gives every context the default value that `view` declares. */
  show(view: View): void
}

export function createContexts(): Contexts {
  const contexts = new Map<string, Context>()
  const defaults = new WeakMap<object, unknown>()
  return {
    proxy(id, definition) {
      const context = definition as Context
      defaults.set(context, context._currentValue)
      if (!contexts.has(id)) contexts.set(id, context)
      return contexts.get(id)
    },
    show(view) {
      for (const [id, context] of contexts) {
        const definition = Object(view.version.definitions.get(id)?.value)
        if (defaults.has(definition)) context._currentValue = defaults.get(definition)
      }
    },
  }
}
