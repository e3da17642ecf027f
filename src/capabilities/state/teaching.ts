// What the model is taught of $dsh/state, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`usePersistedState(key, initial)` is `useState` that outlives a reload.',
  advice: situation =>
    sentences(
      'Persist whatever the reader enters and would miss after a reload. Values are JSON, and are there on the first render.',
      "A chat's inline cards share one store, so begin a key with its subject; reuse the key in a later card to carry the values on.",
      situation.modules.includes('$dsh/fs') && 'Each canvas has a store of its own.',
      situation.settings.shareState && 'You are told with the next message which values the reader changed.',
    ),
  example: `
import { usePersistedState } from "$dsh/state"

export default function Packing() {
  const [packed, setPacked] = usePersistedState("lisbon-trip.packed", {})
  return (
    <div className="grid gap-1 rounded-xl border border-line-2 p-4">
      {["Passport", "Charger", "Sun cream"].map(item => (
        <label key={item} className="flex min-h-7 items-center gap-2">
          <input type="checkbox" checked={packed[item] === true} onChange={e => setPacked({ ...packed, [item]: e.target.checked })} />
          {item}
        </label>
      ))}
    </div>
  )
}`,
}

export const declarations: string = `
/** As useState, but kept across reloads. A chat's inline cards share their keys; a canvas has its own. */
export function usePersistedState<Value>(
  key: string,
  initial: Value | (() => Value),
): [Value, (next: Value | ((previous: Value) => Value)) => void]`
