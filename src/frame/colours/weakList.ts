// A list that does not keep its members alive, for what must be found again when the theme changes.

export interface WeakList<A> {
  add(member: A): void
  /** Those that are still alive, oldest first. */
  members(): A[]
}

export function createWeakList<A extends object>(): WeakList<A> {
  const references = new Set<WeakRef<A>>()
  const collected = new FinalizationRegistry<WeakRef<A>>(reference => references.delete(reference))
  return {
    add(member) {
      const reference = new WeakRef(member)
      references.add(reference)
      collected.register(member, reference)
    },
    members: () => Array.from(references, reference => reference.deref()).filter(member => member !== undefined),
  }
}
