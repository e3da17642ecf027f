// A card, for as long as the page lives. Frames come and go; its plain state, height, approval and activity stay here.
import type { Changes } from '../../contract/calls/state.ts'
import { asFailure } from '../../contract/errors.ts'
import type { StateSnapshot } from '../../contract/program.ts'
import { createBucket } from '../../utils/rate.ts'
import type { CardSource, Fault } from '../../contract/source.ts'
import { createStore } from '../../utils/store.ts'
import type { Layout } from '../../contract/styles.ts'
import { createActivity } from './activity.ts'
import { createAuthority } from './authority.ts'
import { type Frame, type FrameEvent, openFrame } from './frame.ts'
import type { Pool, Pooled } from './pool.ts'
import type { StateLink } from './stateLink.ts'
import { type CardSpec, type CardView, follow, type Shared } from './types.ts'

const MOST_HEIGHT = 30_000
const MOST_REMEMBERED = 10_000

const FATAL = {
  hang: {
    kind: 'hang',
    message: 'The card stopped responding and was shut down. Look for endless work, such as a runaway regular expression.',
  },
  flood: { kind: 'limit', message: 'The card sent the page too many messages and was shut down.' },
  leaving: { kind: 'network', message: 'The card keeps reloading or navigating its own page. A card cannot leave its frame.' },
} as const satisfies Record<string, Fault>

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
  /** The transcript leaves it out, and it does not run. */
  readonly collapsed = createStore(false)
  /** The newest event of its frame, for the checker, which follows every step. */
  readonly events = createStore<FrameEvent | undefined>(undefined)
  readonly authority = createAuthority()
  readonly activity = createActivity()

  private container?: HTMLElement
  private life?: { readonly stop: AbortController; readonly state: StateLink; frame?: Frame }
  private snapshot?: StateSnapshot
  private readonly usedKeys = new Set<string>()
  private readonly mayComeBack = createBucket(4, 0.2)
  private touched = false
  /** It streamed in this page, so it gets a frame until it has run, wherever the reader is. */
  private live = false
  /** It was shut down, and gets no frame until its source has changed or ended. */
  private halted = false

  constructor(
    readonly spec: CardSpec,
    private readonly shared: Shared,
    private readonly pool: Pool,
  ) {
    this.update({ height: shared.heights.get(spec.id) })
  }

  get attached(): boolean {
    return this.container !== undefined
  }

  setSource(source: CardSource): void {
    if (sameSource(this.source.get(), source)) return
    const streaming = source.phase === 'streaming'
    this.authority.revoke()
    this.live ||= streaming
    this.halted &&= streaming
    this.update({ settled: false, fault: undefined })
    this.source.set(source)
    if (!this.life) this.pool.review()
  }

  /** A card for trying another source beside this one. It starts with this one's plain state, and the host does not keep it. */
  twin(): Card {
    const twin = new Card(this.spec, this.shared, this.pool)
    twin.snapshot = this.snapshot
    twin.layout.set(this.layout.get())
    return twin
  }

  /** Shows the card in `container`, which the caller sizes from `view.height`. Returns the way to take it out. */
  attach(container: HTMLElement): () => void {
    this.close()
    this.container = container
    const leave = this.pool.add(container, this.pooled(container))
    return () => {
      leave()
      if (this.container !== container) return
      this.close()
      this.container = undefined
    }
  }

  /** The persisted values that Reset would clear: all of a canvas's, and those of the chat's that this card uses. */
  storedKeys(): readonly string[] {
    const keys = this.life?.state.entries().map(([key]) => key) ?? [...this.usedKeys]
    return this.spec.canvas === undefined ? keys.filter(key => this.usedKeys.has(key)) : keys
  }

  /** Their values, while the card has a frame. */
  storedValues(): Changes {
    const keys = new Set(this.storedKeys())
    return this.life?.state.entries().filter(([key]) => keys.has(key)) ?? []
  }

  /** Starts the card afresh, without its plain state and its stored values. */
  reset(): void {
    const hold = new AbortController()
    const changes = this.storedKeys().map(key => [key, null] as const)
    if (changes.length > 0) this.openState(hold.signal).write(changes, true)
    this.snapshot = undefined
    this.retry()
    hold.abort()
  }

  /** Starts the card again in a new frame, with its state. */
  retry(): void {
    this.halted = false
    this.update({ settled: false, fault: undefined, unavailable: undefined, blocked: [] })
    this.close()
    this.open()
  }

  /** Marks the current source as failed, unless it is unfinished or has failed already. */
  fail(fault: Fault): void {
    if (this.source.get()?.phase === 'complete') this.update({ fault: this.view.get().fault ?? fault })
  }

  /** Shows `exact` in place of `fault`, for as long as that is the card's fault. */
  explain(fault: Fault, exact: Fault): void {
    this.update({ explained: { fault, exact } })
  }

  private pooled(container: HTMLElement): Pooled {
    const here = (): boolean => this.container === container
    return {
      place: this.spec.place,
      isOpen: () => here() && this.life !== undefined,
      isNeeded: () =>
        here() &&
        (this.spec.canvas !== undefined || (this.live && !this.view.get().settled) || this.life?.frame?.inUse() === true),
      wasTouched: () => this.touched,
      open: () => void (here() && this.open()),
      close: () => void (here() && this.close()),
    }
  }

  private update(change: Partial<CardView>): void {
    const view = this.view.get()
    if (Object.entries(change).some(([key, value]) => view[key as keyof CardView] !== value))
      this.view.set({ ...view, ...change })
  }

  private openState(until: AbortSignal): StateLink {
    const { chat, canvas } = this.spec
    return this.shared.state(canvas === undefined ? { chat } : { chat, canvas }, until)
  }

  private showUnsaved(): void {
    this.update({ unsaved: this.usedKeys.size > 0 ? this.life?.state.problem.get() : undefined })
  }

  private open(): void {
    const { container, shared, spec, source, layout, authority, activity } = this
    if (!container || this.life || this.halted) return
    const stop = new AbortController()
    const { signal } = stop
    const state = this.openState(signal)
    const life: Card['life'] = (this.life = { stop, state })
    const onEvent = (event: FrameEvent): void => this.onEvent(event)
    follow(state.problem, signal, () => this.showUnsaved())
    this.showUnsaved()
    shared
      .toolkit()
      .then(toolkit => {
        if (signal.aborted) return
        this.update({ unavailable: undefined })
        const restored = this.snapshot
        life.frame = openFrame(shared, toolkit, {
          spec,
          container,
          source,
          layout,
          restored,
          state,
          authority,
          activity,
          onEvent,
          signal,
        })
      })
      .catch((error: unknown) => signal.aborted || onEvent({ type: 'broken', error }))
  }

  private close(): void {
    this.life?.stop.abort()
    this.life = undefined
  }

  private halt(fault: Fault): void {
    this.close()
    this.halted = true
    // The state that it hung in would hang it again.
    this.snapshot = undefined
    const fatal = this.source.get()?.phase === 'complete' ? fault : undefined
    this.update({ painted: false, height: undefined, fault: fatal, settled: this.source.get()?.phase !== 'streaming' })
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
      case 'blocked':
        return void (blocked.length < 5 && this.update({ blocked: [...new Set([...blocked, event.origin.slice(0, 200)])] }))
      case 'uses':
        if (this.usedKeys.size < MOST_REMEMBERED) this.usedKeys.add(event.key)
        return this.showUnsaved()
      case 'touched':
        this.touched = true
        return
      case 'escape':
        return this.escapes.set(this.escapes.get() + 1)
      case 'fault':
        return void (event.source === this.source.get() && this.fail(event.fault))
      case 'done':
        if (event.source !== this.source.get() || event.source.phase === 'streaming') return
        this.live = false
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
