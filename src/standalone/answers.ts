// Calls that a page with no dsh answers by itself.
import type { Call, CallOptions, CallSpec } from '../contract/call.ts'
import { type Changes, WatchState, WriteState } from '../contract/calls/state.ts'
import { failed } from '../contract/errors.ts'
import { conflictsWith } from '../utils/conflicts.ts'

export type Answer = readonly [name: string, respond: (input: never, options: CallOptions<never>) => unknown]

export const answer = <Input, Output, Piece>(
  spec: CallSpec<Input, Output, Piece>,
  respond: (input: Input, options: CallOptions<Piece>) => Output | Promise<Output>,
): Answer => [spec.name, respond as never]

/** A `Call` that uses `answers`, and leaves every other call to `otherwise`. */
export function answering(answers: readonly Answer[], otherwise: Call): Call {
  const byName = new Map(answers)
  return async (spec, input, options = {}) => {
    const respond = byName.get(spec.name)
    return respond ? (respond(input as never, options) as never) : otherwise(spec, input, options)
  }
}

/** How a watch ends. */
export const untilAborted = (signal?: AbortSignal): Promise<never> =>
  new Promise((_, reject) => signal?.addEventListener('abort', () => reject(signal.reason)))

/** Where a page keeps its one store of persisted state. */
export interface LocalStore {
  readonly read: () => Changes
  readonly write: (entries: Changes) => void
  /** Tells of writes by other tabs. */
  readonly watch?: (listener: () => void, signal?: AbortSignal) => void
}

export function inMemory(): LocalStore {
  let kept: Changes = []
  return { read: () => kept, write: entries => void (kept = entries) }
}

export const storageKey = (name: string): string => `dsh-live-ui:state:1:${name}`

/** All pages opened from disk may share one storage, so `name` must be the card's own. */
export function inBrowser(name: string, initial: Changes = []): LocalStore {
  const key = storageKey(name)
  return {
    read() {
      try {
        return [...new Map<string, string>(JSON.parse(localStorage.getItem(key) ?? JSON.stringify(initial)))]
      } catch {
        // Storage that is blocked is reported by the first write.
        return initial
      }
    },
    write(entries) {
      try {
        localStorage.setItem(key, JSON.stringify(entries))
      } catch {
        throw failed('BROWSER_FULL', "Changes are not being saved: the browser's storage is full or blocked.")
      }
    },
    watch: (listener, signal) => addEventListener('storage', event => event.key === key && listener(), { signal }),
  }
}

export function stateAnswers(local: LocalStore): Answer[] {
  const watchers = new Set<(revision: number) => void>()
  let revision = 0
  return [
    answer(WatchState, (_, { onPiece, signal }) => {
      let told: Changes = []
      function tell(at: number): void {
        const removed = told.map(([key]) => [key, null] as const)
        told = local.read()
        onPiece?.({ revision: at, changes: [...new Map([...removed, ...told])] })
      }
      tell(revision)
      watchers.add(tell)
      local.watch?.(() => tell(++revision), signal)
      return untilAborted(signal).finally(() => watchers.delete(tell))
    }),
    answer(WriteState, ({ changes, expected = [] }) => {
      const values = new Map(local.read())
      const conflicts = conflictsWith(values, expected)
      if (conflicts.length > 0) return { revision, conflicts }
      local.write([...new Map([...values, ...changes])].filter(([, value]) => value !== null))
      revision++
      for (const tell of watchers) tell(revision)
      return { revision }
    }),
  ]
}
