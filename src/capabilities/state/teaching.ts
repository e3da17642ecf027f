// What the model is taught of $dsh/state, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`usePersistedState(key, initial)` is `useState` that outlives a reload.',
  advice: situation =>
    sentences(
      'Persist whatever the reader enters and would miss after a reload. Values are JSON.',
      "A chat's inline cards share their keys, so begin one with its subject, and reuse it to carry values on.",
      situation.modules.includes('$dsh/fs') && 'Each canvas has its own.',
      situation.settings.shareState && 'You are told which values the reader changed.',
    ),
  example: `
import { usePersistedState } from "$dsh/state"
import { Choice } from "$dsh/ui"

export default function Packing() {
  const [packed, setPacked] = usePersistedState("lisbon.packed", [])
  return <Choice multiple label="Packed" options={["Passport", "Charger"]} value={packed} onChange={setPacked} />
}`,
}

export const declarations: string = `
/** As useState, but kept across reloads. A chat's inline cards share their keys; a canvas has its own. */
export function usePersistedState<Value>(
  key: string,
  initial: Value | (() => Value),
): [Value, (next: Value | ((previous: Value) => Value)) => void]`
