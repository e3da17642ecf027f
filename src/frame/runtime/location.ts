// `window.location` in a card's code. No script can replace the browser's, so the compiler has the card ask here for its holder.

/** Gives a holder of `location` in place of the window or the document. A card's own variable of such a name stays as it is. */
export function createWithLocation(location: Location): (holder: unknown) => unknown {
  const standIn = Object.defineProperty({}, 'location', { get: () => location, set: location.assign.bind(location) })
  return holder => (holder === window || holder === document ? standIn : holder)
}
