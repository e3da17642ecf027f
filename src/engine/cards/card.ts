// A card, for as long as the page lives. Its frame follows it from place to place, and is parked while it has none.
// Its height, approval, activity and last snapshot stay here, for when that frame has to go.
import { asFailure } from '../../contract/errors.ts'
import type { StateSnapshot } from '../../contract/program.ts'
import { retry } from '../../utils/backoff.ts'
import { createBucket } from '../../utils/rate.ts'
import type { CardSource, Fault } from '../../contract/source.ts'
import { createStore } from '../../utils/store.ts'
import type { Layout } from '../../contract/styles.ts'
import { isBreak } from '../transport/keepWatching.ts'
import { createActivity } from './activity.ts'
import { createAuthority } from './authority.ts'
import type { Suspect } from './elimination.ts'
import { CardStore } from './cardStore.ts'
import { type CardFrame, type FrameEvent, openFrame } from './frame.ts'
import type { Pool, Pooled } from './pool.ts'
import { createRemembered, type Remembered } from './remembered.ts'
import type { CardSpec, CardView, Shared } from './types.ts'

const MOST_HEIGHT = 30_000
/** Failed requests in a row that the reader is not told about. */
const QUIET_FAILURES = 2

const FATAL = {
  hang: {
    kind: 'hang',
    message: 'The card stopped responding and was shut down. Look for endless work, such as a runaway regular expression.',
  },
  flood: { kind: 'limit', message: 'The card sent the page too many messages and was shut down.' },
  leaving: { kind: 'network', message: 'The card keeps reloading or navigating its own page. A card cannot leave its frame.' },
} as const satisfies Record<string, Fault>

type Life =
  /** It has no frame, and gets one when the pool says so. */
  | { readonly stage: 'closed' }
  /** It waits for the frame's runtime and the compiler to load. */
  | { readonly stage: 'opening'; readonly stop: AbortController }
  /** Its frame is in its place, or is parked. */
  | { readonly stage: 'running'; readonly stop: AbortController; readonly frame: CardFrame }
  /** It was shut down or paused, and gets no frame until Retry, or until its source has changed or ended. */
  | { readonly stage: 'halted' }

function sameSource(a: CardSource | undefined, b: CardSource): boolean {
  const paths = Object.keys(b.files)
  if (a?.phase !== b.phase || a.entry !== b.entry || Object.keys(a.files).length !== paths.length) return false
  return paths.every(path => a.files[path] === b.files[path])
}

export class Card {
  readonly source = createStore<CardSource | undefined>(undefined)
  readonly layout = createStore<Layout>('fit')
  readonly view = createStore<CardView>({ painted: false, settled: false, blocked: [] })
  /** Counts presses of Escape that the card did not use. */
  readonly escapes = createStore(0)
  /** The newest event of its frame, for the checker, which follows every step. */
  readonly events = createStore<FrameEvent | undefined>(undefined)
  readonly authority = createAuthority()
  readonly activity = createActivity()
  readonly stored: CardStore
  readonly remembered: Remembered

  private life: Life = { stage: 'closed' }
  /** The places that it is attached to. It shows in the last. */
  private containers: readonly HTMLElement[] = []
  private snapshot?: StateSnapshot
  /** The last complete source that ran. A new frame shows it when the current one is broken. */
  private readonly lastGood = createStore<CardSource | undefined>(undefined)
  private readonly mayComeBack = createBucket(4, 0.2)
  /** When the reader last clicked or typed in it, or 0. */
  private usedAt = 0
  /** It streamed in this page, so it gets a frame until it has run, wherever the reader is. */
  private streamed = false
  /** Nothing can come back to a twin, so its frame is never parked. */
  isTwin = false
  private readonly pooled: Pooled
  private readonly suspect: Suspect = {
    pause: () => this.pause(),
    resume: () => void (this.view.get().paused && this.retry()),
  }

  constructor(
    readonly spec: CardSpec,
    private readonly shared: Shared,
    private readonly pool: Pool,
  ) {
    this.remembered = createRemembered(shared.call, spec)
    this.stored = new CardStore(spec, this.source, shared.state, () => this.restart())
    this.update({ height: shared.heights.get(spec.id) })
    this.pooled = {
      spec,
      isOpen: () => this.isOpen,
      mustRun: () => spec.canvas !== undefined || (this.streamed && !this.view.get().settled),
      isBusy: () => this.life.stage === 'running' && this.life.frame.isBusy(),
      usedAt: () => this.usedAt,
      open: () => this.open(),
      close: () => this.close(),
    }
  }

  /** It has neither a place nor a frame. */
  get isDormant(): boolean {
    return this.containers.length === 0 && !this.isOpen
  }

  get isPlaced(): boolean {
    return this.containers.length > 0
  }

  get frame(): CardFrame | undefined {
    return this.life.stage === 'running' ? this.life.frame : undefined
  }

  get wasUsed(): boolean {
    return this.usedAt > 0
  }

  private get isOpen(): boolean {
    return 'stop' in this.life
  }

  setSource(source: CardSource): void {
    if (sameSource(this.source.get(), source)) return
    const streaming = source.phase === 'streaming'
    this.authority.revoke()
    this.streamed ||= streaming
    if (this.life.stage === 'running') this.update({ startedFresh: false })
    if (this.life.stage === 'halted' && !streaming) this.life = { stage: 'closed' }
    this.update({ settled: false, fault: undefined })
    this.source.set(source)
    if (!this.isOpen) this.pool.review()
  }

  /** A card for trying another source beside this one. It starts with this one's plain state, and the host does not keep it. */
  twin(own?: Partial<Shared>): Card {
    const twin = new Card(this.spec, { ...this.shared, ...own }, this.pool)
    twin.isTwin = true
    twin.stored.isolate()
    twin.snapshot = this.snapshot
    twin.layout.set(this.layout.get())
    return twin
  }

  /**
   * Shows the card in `container`, which the caller sizes from `view.height`. A running card moves there as it is. Returns the
   * way to take it out, which must be called while `container` is still in the page.
   */
  attach(container: HTMLElement): () => void {
    this.moveAmong([...this.containers, container])
    return () => this.moveAmong(this.containers.filter(other => other !== container))
  }

  /** Starts the card afresh, without its plain state and its stored values. */
  reset(): void {
    this.stored.clear()
    this.restart()
  }

  /** Starts the card afresh from its stored values. */
  restart(): void {
    this.snapshot = undefined
    this.update({ startedFresh: false })
    this.retry()
    this.authority.passes.grant()
  }

  /** Starts the card again in a new frame, with its state. */
  retry(): void {
    this.close()
    this.life = { stage: 'closed' }
    this.update({ settled: false, fault: undefined, unavailable: undefined, blocked: [] })
    this.open()
  }

  /** Ends its frame and its calls. Its next frame starts from the last snapshot. */
  close(): void {
    const { life } = this
    if (!('stop' in life)) return
    this.life = { stage: 'closed' }
    life.stop.abort()
    this.update({ painted: false, settled: false })
  }

  /** Ends its frame, and drops all that the next would start from. For when another card takes over its id. */
  forget(): void {
    this.close()
    this.life = { stage: 'closed' }
    this.snapshot = undefined
    this.usedAt = 0
    this.lastGood.set(undefined)
    this.update({ startedFresh: false })
  }

  /** Marks the current source as failed, unless it is unfinished or has failed already. */
  fail(fault: Fault): void {
    if (this.source.get()?.phase === 'complete') this.update({ fault: this.view.get().fault ?? fault })
  }

  /** Shows `exact` in place of `fault`, for as long as that is the card's fault. */
  explain(fault: Fault, exact: Fault): void {
    this.update({ explained: { fault, exact } })
  }

  private moveAmong(containers: readonly HTMLElement[]): void {
    const [from, to] = [this.containers.at(-1), containers.at(-1)]
    this.containers = containers
    if (from === to) return
    const keeps = to !== undefined || !this.isTwin
    if (!(keeps && this.life.stage === 'running' && this.life.frame.moveTo(to))) this.close()
    this.pool.place(this.pooled, to)
  }

  private update(change: Partial<CardView>): void {
    const view = this.view.get()
    if (Object.entries(change).some(([key, value]) => view[key as keyof CardView] !== value))
      this.view.set({ ...view, ...change })
  }

  private open(): void {
    const { shared, spec, source, lastGood, layout, authority, activity, suspect } = this
    const container = this.containers.at(-1)
    if (!container || this.life.stage !== 'closed') return
    const stop = new AbortController()
    const { signal } = stop
    const state = this.stored.open(signal)
    this.life = { stage: 'opening', stop }
    this.update({ paused: false })
    const onEvent = (event: FrameEvent): void => this.onEvent(event)
    this.untilReached(shared.toolkit, signal)
      .then(toolkit => {
        if (signal.aborted) return
        const restored = this.snapshot
        const frame = openFrame(shared, toolkit, {
          spec,
          container,
          source,
          lastGood,
          layout,
          restored,
          state,
          authority,
          activity,
          remembered: this.remembered,
          suspect,
          wasUsed: () => this.wasUsed,
          untilReached: request => this.untilReached(request, signal),
          onEvent,
          signal,
        })
        this.life = { stage: 'running', stop, frame }
      })
      .catch((error: unknown) => signal.aborted || onEvent({ type: 'broken', error }))
  }

  /** Repeats a request for as long as the host cannot be reached. */
  private async untilReached<A>(request: () => Promise<A>, signal: AbortSignal): Promise<A> {
    let failures = 0
    const goesOn = (error: unknown): boolean => {
      if (isBreak(error) && ++failures > QUIET_FAILURES) this.update({ unavailable: asFailure(error).message })
      return isBreak(error)
    }
    const answer = await retry(request, goesOn, signal)
    this.update({ unavailable: undefined })
    return answer
  }

  private pause(): void {
    this.close()
    this.life = { stage: 'halted' }
    this.update({ paused: true, settled: true })
  }

  private halt(fault: Fault): void {
    this.close()
    this.life = { stage: 'halted' }
    // The state that it hung in would hang it again.
    this.snapshot = undefined
    const fatal = this.source.get()?.phase === 'complete' ? fault : undefined
    const settled = this.source.get()?.phase !== 'streaming'
    this.update({ height: undefined, fault: fatal, settled, startedFresh: this.wasUsed })
  }

  private onLost(how: Extract<FrameEvent, { type: 'lost' }>['how']): void {
    if (how === 'hang' || how === 'flood') return this.halt(FATAL[how])
    if (how !== 'settings' && !this.mayComeBack()) return this.halt(FATAL.leaving)
    if (how === 'reloaded') this.snapshot = undefined
    this.retry()
  }

  private onEvent(event: FrameEvent): void {
    const { blocked } = this.view.get()
    this.events.set(event)
    switch (event.type) {
      case 'painted':
        return this.update({ painted: true })
      case 'height': {
        if (this.layout.get() === 'fill') return
        const height = Math.min(Math.max(0, Math.ceil(event.height)), MOST_HEIGHT)
        // An empty frame that is still loading must not collapse the room that was kept for it.
        if (height === 0 && !this.view.get().settled) return
        this.shared.heights.set(this.spec.id, height)
        return this.update({ height })
      }
      case 'snapshot':
        this.snapshot = event.snapshot as StateSnapshot
        return
      case 'startedFresh':
        return this.update({ startedFresh: !this.isTwin })
      case 'blocked':
        return void (blocked.length < 5 && this.update({ blocked: [...new Set([...blocked, event.origin.slice(0, 200)])] }))
      case 'uses':
        return this.stored.use(event.key)
      case 'touched':
        this.usedAt = performance.now()
        return this.stored.readerActed()
      case 'escape':
        return this.escapes.set(this.escapes.get() + 1)
      case 'fault':
        return void (event.source === this.source.get() && this.fail(event.fault))
      case 'done':
        if (event.source !== this.source.get() || event.source.phase === 'streaming') return
        this.streamed = false
        this.update({ settled: true })
        return this.pool.review()
      case 'broken':
        this.close()
        return this.update({ unavailable: asFailure(event.error).message })
      case 'lost':
        return this.onLost(event.how)
    }
  }
}
