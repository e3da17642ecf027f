// Feeds one frame with programs. One is on its way at a time, and only the newest source is built, so a slow card drops stale steps.
import type { Run } from '../../contract/bridge.ts'
import { asFailure } from '../../contract/errors.ts'
import type { PackageBundle } from '../../contract/packages.ts'
import type { CardSource, Fault, PackageRequest } from '../../contract/source.ts'
import type { Store, WritableStore } from '../../utils/store.ts'
import type { Jobs } from '../worker/protocol.ts'
import type { Gate } from './authority.ts'
import { follow } from './types.ts'

export interface FeedOptions {
  readonly source: Store<CardSource | undefined>
  /** The last complete source that ran, in this frame or an earlier one. */
  readonly lastGood: WritableStore<CardSource | undefined>
  readonly jobs: Jobs
  readonly load: (requests: readonly PackageRequest[]) => Promise<PackageBundle | undefined>
  /** Programs wait for it; the first is built meanwhile. */
  readonly started: Promise<void>
  readonly post: (message: Run) => void
  readonly gate: Gate
  readonly onFault: (fault: Fault, source: CardSource) => void
  readonly onDone: (source: CardSource) => void
  readonly onBroken: (error: unknown) => void
  readonly signal: AbortSignal
}

export interface Feed {
  /** The source of the program that the frame was last given. */
  readonly running: () => CardSource | undefined
  readonly waits: (run: number) => void
  readonly ran: (run: number, ok: boolean) => void
}

export function startFeed(options: FeedOptions): Feed {
  const { source, lastGood, jobs, load, started, post, gate, onFault, onDone, onBroken, signal } = options
  let fed: CardSource | undefined
  let running: CardSource | undefined
  let busy = false
  let asked = '[]'
  let loaded = '[]'
  /** What is on screen came from a complete source. */
  let whole = false
  let run = 0
  /** The run that waits at its top level. A newer source does not queue behind it. */
  let waiting: number | undefined
  let ran = (_ok: boolean): void => {}

  /** A package that failed is not asked for again with every chunk, only by a source that has ended. */
  async function loadPackages(requests: readonly PackageRequest[], next: CardSource): Promise<PackageBundle | undefined> {
    const key = JSON.stringify(requests)
    if (key === loaded || (key === asked && next.phase === 'streaming')) return undefined
    asked = key
    try {
      const bundle = await load(requests)
      loaded = key
      return bundle
    } catch (error) {
      signal.throwIfAborted()
      onFault({ kind: 'package', message: asFailure(error).message }, next)
      return undefined
    }
  }

  async function deliver(next: CardSource): Promise<void> {
    const complete = next.phase === 'complete'
    const { program, packages: requests, styles, fault } = await jobs.build(next)
    if (fault) onFault(fault, next)
    if (!program) return
    // A program may be a delta, so it is delivered even when its packages are missing.
    const packages = await loadPackages(requests, next)
    await started
    running = next
    post({ type: 'run', run: ++run, program, complete, packages, styles })
    if (!(await new Promise<boolean>(resolve => (ran = resolve)))) return
    whole = complete
    if (complete) lastGood.set(next)
  }

  async function feed(next: CardSource): Promise<void> {
    const complete = next.phase === 'complete'
    if (!complete || gate.get() === 'shut') gate.set('held')
    await deliver(next)
    // It is broken, and this frame has no earlier version on screen.
    const good = lastGood.get()
    if (complete && !whole && good && good !== next && source.get() === next) await deliver(good)
    if (next.phase !== 'streaming') gate.set(whole ? 'open' : 'shut')
    onDone(next)
  }

  async function pump(): Promise<void> {
    if (waiting === run && source.get() !== running) ran(false)
    if (busy) return
    busy = true
    for (let next = source.get(); next && next !== fed && !signal.aborted; next = source.get()) await feed((fed = next))
    busy = false
  }

  const wake = (): void => void pump().catch(error => signal.aborted || onBroken(error))
  follow(source, signal, wake)
  wake()

  return {
    running: () => running,
    waits(of) {
      if (of !== run) return
      waiting = of
      if (running?.phase === 'complete' && source.get() === running) gate.set('open')
      wake()
    },
    ran: (of, ok) => void (of === run && ran(ok)),
  }
}
