// The replay model's answers to the name generator.

const NAMES = {
  'Low Tide': 'Calm, and easy to find again',
  'Salt & Crema': 'The sea and the cup together',
  'The Slipway': 'Where the day is launched',
  'Harbour Light': 'Open early, seen from afar',
  Driftwood: 'Worn smooth and welcoming',
  'First Ferry': 'For those who rise with it',
  'Gull & Grind': 'Short, and fun to say',
  Shorebrew: 'One word that says it all',
  'The Net Loft': 'Sounds as if always there',
  'Spring Tide': 'A little stronger than usual',
  'Pebble Cup': 'Small, round and warm',
  'Lee Side': 'Out of the wind',
}

/** Four that the prompt does not mention, while the list lasts. */
export function namesFor(prompt: string): string {
  const all = Object.entries(NAMES).map(([name, why]) => ({ name, why: `${why} (replayed)` }))
  const ordered = all.toSorted((a, b) => Number(prompt.includes(a.name)) - Number(prompt.includes(b.name)))
  return JSON.stringify(ordered.slice(0, 4))
}
