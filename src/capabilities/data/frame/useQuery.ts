// A query as React state, kept up to date with its text, its options and its files.
import { useEffect, useMemo, useState } from 'react'
import { type Plan, planQuery, type QueryOptions } from '../../../sql/plan.ts'
import { rowsKey } from '../../../sql/session.ts'
import type { Stamp } from '../../../sql/transfer.ts'
import type { Result } from '../../../sql/types.ts'
import { files, session } from './session.ts'
import { type FileState, knownState, watchFile } from './watches.ts'

interface Outcome extends Result {
  readonly error?: Error
}

export interface QueryState extends Outcome {
  readonly loading: boolean
}

const NOTHING: Outcome = { rows: [], columns: [] }

const keys = new WeakMap<object, string>()
let lastBlob = 0

function keyOfOrigin(from: Plan['sources'][number]['from']): string {
  if (typeof from === 'string') return from
  if (!keys.has(from)) keys.set(from, from instanceof Blob ? `blob ${++lastBlob}` : rowsKey(from))
  return keys.get(from)!
}

/** Options are written inline, so they are new objects at every render. The key is the same while their content is. */
function prepare(sql: string, options?: QueryOptions): { key: string; plan?: Plan; error?: Error } {
  try {
    const plan = planQuery(sql, options)
    const sources = plan.sources.map(({ view, from, options: read }) => `${JSON.stringify([view, read])} ${keyOfOrigin(from)}`)
    return { plan, key: [JSON.stringify([sql, plan.edits]), ...sources].join('\n') }
  } catch (error) {
    return { key: String(error), error: error as Error }
  }
}

const versionOf = (state: FileState): string => (typeof state === 'string' ? state : state.version)

/** Runs the query now and after each change to its files. A change waits for the run under way, or a busy file would starve it. */
function follow(plan: Plan, show: (outcome: Outcome) => void, signal: AbortSignal): void {
  const used = new Map<string, string>()
  let running = false

  async function stat(path: string): Promise<Stamp> {
    const known = knownState(path)
    try {
      const stamp = typeof known === 'object' ? known : await files.stat(path)
      used.set(path, stamp.version)
      return stamp
    } catch (error) {
      used.set(path, Object(error).code)
      throw error
    }
  }

  const paths = plan.sources.flatMap(({ from }) => (typeof from === 'string' ? from : []))
  const told = new Map<string, string>()

  async function run(): Promise<void> {
    running = true
    told.clear()
    const outcome: Outcome = await session.run(plan, { signal, stat }).catch((error: Error) => ({ ...NOTHING, error }))
    running = false
    if (signal.aborted) return
    // The card may not show it, and the model can read the console.
    if (Object(outcome.error).code === 'SQL_ERROR') console.error(outcome.error!.message)
    show(outcome)
    runIfChanged()
  }

  function runIfChanged(): void {
    if (!running && [...told].some(([path, version]) => version !== used.get(path))) void run()
  }

  for (const path of paths) {
    const onState = (state: FileState): void => {
      told.set(path, versionOf(state))
      runIfChanged()
    }
    watchFile(path, onState, signal)
  }
  void run()
}

/** The last rows stay while the next load, so that a chart does not blink. With no `sql`, nothing runs. */
export function useQuery(sql: string | null | undefined | false, options?: QueryOptions): QueryState {
  const { key, plan, error: refusal } = sql ? prepare(sql, options) : { key: '' }
  const [shown, setShown] = useState<{ readonly key?: string; readonly outcome: Outcome }>({ outcome: NOTHING })

  useEffect(() => {
    if (!plan) return undefined
    const stop = new AbortController()
    follow(plan, outcome => setShown({ key, outcome }), stop.signal)
    return () => stop.abort()
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the key stands for the plan
  }, [key])

  return useMemo(() => {
    if (!plan) return { ...NOTHING, loading: false, error: refusal }
    const loading = shown.key !== key
    return { ...shown.outcome, loading, error: loading ? undefined : shown.outcome.error }
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the key stands for the plan and the refusal
  }, [key, shown])
}
