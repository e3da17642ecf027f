// A card's state as data that outlives its frame. A snapshot holds all of the state, or none of it.
//
//   saved and put back   state, memos and refs, set or not; class instances; `let` variables; the values of fields
//   made again, checked  module constants and running intervals. If they come out different, the card starts fresh
//   never restored       a pending call or timer, a library's state, a store, an instance of a class, a drawing
import type { StateSnapshot } from '../../../contract/program.ts'
import type { SavedInstance } from '../components/Instances.ts'
import type { Renderer } from '../components/Renderer.ts'
import type { Session } from '../components/Session.ts'
import { readFields, writeFields } from '../fields.ts'
import type { Families } from '../modules/families.ts'
import type { Version } from '../modules/Version.ts'
import { watchTimers } from './timers.ts'
import { copy, fingerprint, NotPlain, type Fingerprint } from './values.ts'

/** The least time between two snapshots. */
export const SNAPSHOT_DELAY_MS = 150

interface State {
  readonly instances: readonly SavedInstance[]
  /** The values of `let` and `var`, by statement. */
  readonly variables: Readonly<Record<string, object>>
  readonly fields: readonly unknown[]
  readonly intervals: number
}

export interface WholeSnapshot extends StateSnapshot {
  readonly kind: 'whole'
  /** Tells whether the next frame runs the same source. */
  readonly source: string
  readonly families: Families
  /** The fingerprint of each statement's constants. */
  readonly constants: Readonly<Record<string, string>>
  readonly state: State
  /**
   * State may hold an object of the module, and compare it by identity: `tab === TABS[1]`. A copy would not do. In `state` it is
   * an empty object, and this map says which statement's object, in the order of its fingerprint, goes in its place.
   */
  readonly links: ReadonlyMap<object, readonly [statement: string, index: number]>
  readonly wasUsed: boolean
}

export interface SnapshotOptions {
  readonly container: HTMLElement
  readonly restored?: StateSnapshot
  /** A call to the page has not been answered. */
  isCalling(): boolean
  /** Undefined: the state cannot be restored, but none of it is the reader's. */
  onSnapshot(snapshot: StateSnapshot | undefined): void
  /** The card could not get back what the reader had in `restored`. */
  onStartedFresh(): void
  onCommit(): void
}

function constantsOf(version: Version): Map<string, Fingerprint> {
  const constants = new Map<string, Fingerprint>()
  for (const { reuseKey, unit, evaluation } of version.graph.nodes) {
    if (!evaluation) continue
    const found = fingerprint(unit.mutable ? [] : Object.values(evaluation.cells))
    // `const store = createStore()` keeps its state where no walk can see it.
    const hidesState = found.isPartial || (found.hasFunctions && unit.work === 'calls' && Object.keys(unit.stable).length === 0)
    // `performance.now()` counts from the start of each frame, so a time that was read from it is wrong in the next.
    if (hidesState || evaluation.owner.startedWork || unit.uses.includes('performance')) throw new NotPlain()
    constants.set(reuseKey, found)
  }
  return constants
}

export class Snapshots {
  /** The snapshot that this frame was given, until a version has been shown. */
  pending: WholeSnapshot | undefined
  private lostState: boolean
  private wasUsed: boolean
  // Taken before the globals are wrapped, so that this class's own timer is never counted as the card's.
  private readonly setTimeout = setTimeout.bind(globalThis)
  private readonly timers
  private timer: ReturnType<typeof setTimeout> | undefined
  private takenAt = 0
  private hasRendered = false
  private last: StateSnapshot | undefined

  constructor(
    private readonly options: SnapshotOptions,
    private readonly session: Session,
  ) {
    const { restored } = options
    this.last = restored
    this.pending = restored?.kind === 'whole' ? (restored as WholeSnapshot) : undefined
    this.lostState = restored?.kind === 'lost'
    this.wasUsed = this.pending?.wasUsed ?? false
    this.timers = watchTimers(() => session.input.isHandling())
  }

  /** Takes a snapshot soon. After a render, `onCommit` is called at the same pace. */
  schedule(hasRendered = false): void {
    this.hasRendered ||= hasRendered
    this.timer ??= this.setTimeout(() => this.send(), this.takenAt + SNAPSHOT_DELAY_MS - performance.now())
  }

  /**
   * Shows `version` with the pending state, or leaves the screen empty. `refused`: nothing was tried. `spoiled`: the try has run
   * the card's code and set its variables, so the version must be evaluated again.
   */
  restore(version: Version, renderer: Renderer, show: () => boolean): 'whole' | 'refused' | 'spoiled' {
    const { session, options } = this
    const snapshot = this.pending!
    const state = this.unpack(snapshot, version)
    if (!state) return 'refused'
    const isSameSource = snapshot.source === version.source
    for (const { reuseKey, evaluation } of version.graph.nodes) Object.assign(evaluation?.cells ?? {}, state.variables[reuseKey])
    session.instances.expect(state.instances)
    session.isRestoring = isSameSource
    const isShown = show()
    if (isShown) writeFields(options.container, state.fields)
    // Mount effects have run again. Taking the snapshot once more shows whether any of them changed or started something.
    const isSame = (): boolean => fingerprint(this.take()?.state).hash === fingerprint(snapshot.state).hash
    const isWhole = isShown && (!isSameSource || isSame())
    session.instances.expect([])
    if (isWhole) this.setTimeout(() => (session.isRestoring = false))
    else {
      session.isRestoring = false
      renderer.unmount()
    }
    return isWhole ? 'whole' : 'spoiled'
  }

  /** Called when a version is on screen. A snapshot that was not restored by then never will be. */
  shown(isRestored: boolean): void {
    const isFresh = this.lostState || (this.pending?.wasUsed === true && !isRestored)
    if (isFresh) this.wasUsed = false
    this.pending = undefined
    this.lostState = false
    if (isFresh) this.options.onStartedFresh()
    this.schedule()
  }

  dispose(): void {
    clearTimeout(this.timer)
    this.timers.dispose()
  }

  private isBusy(): boolean {
    return this.timers.isPending() || this.options.isCalling()
  }

  private send(): void {
    this.timer = undefined
    this.takenAt = performance.now()
    if (this.hasRendered) this.options.onCommit()
    this.hasRendered = false
    if (!this.session.view) return
    this.wasUsed ||= this.session.input.count > 0
    const snapshot = this.take() ?? (this.wasUsed ? { kind: 'lost' } : undefined)
    if (snapshot?.kind === 'whole' || snapshot?.kind !== this.last?.kind) this.options.onSnapshot(snapshot)
    this.last = snapshot
    // Pending work may end without a render, so look again.
    if (this.isBusy()) this.schedule()
  }

  /** Undefined if any part of the state cannot be restored. */
  private take(): WholeSnapshot | undefined {
    const { session, wasUsed } = this
    const { container } = this.options
    const { version } = session.view!
    const hasDrawing = session.input.count > 0 && container.querySelector('canvas, audio, video') !== null
    if (version.phase === 'streaming' || this.isBusy() || session.input.hasForeignState || hasDrawing) return undefined
    if (sessionStorage.length > 0) return undefined
    try {
      const constants = constantsOf(version)
      const places = new Map<object, readonly [string, number]>()
      for (const [statement, { objects }] of constants) objects.forEach((object, index) => places.set(object, [statement, index]))
      const links = new Map<object, readonly [string, number]>()
      const link = (object: object): object | undefined => {
        if (!places.has(object)) return undefined
        const placeholder = {}
        links.set(placeholder, places.get(object)!)
        return placeholder
      }
      const mutable = version.graph.nodes.filter(node => node.unit.mutable)
      const state: State = {
        instances: session.instances.save(),
        variables: Object.fromEntries(mutable.map(node => [node.reuseKey, { ...node.evaluation?.cells }])),
        fields: readFields(container),
        intervals: this.timers.intervalCount(),
      }
      return {
        kind: 'whole',
        source: version.source,
        families: version.families,
        constants: Object.fromEntries(Array.from(constants, ([statement, { hash }]) => [statement, hash])),
        state: copy(state, link),
        links,
        wasUsed,
      }
    } catch {
      // Besides NotPlain, a getter in the card's data may throw anything.
      return undefined
    }
  }

  /** The saved state with this frame's module objects in it. Undefined if the module came out different, as a shuffled deck does. */
  private unpack({ state, links, constants: saved }: WholeSnapshot, version: Version): State | undefined {
    try {
      const constants = constantsOf(version)
      if ([...constants].some(([statement, { hash }]) => (saved[statement] ?? hash) !== hash)) return undefined
      return copy(state, placeholder => {
        const [statement, index] = links.get(placeholder) ?? []
        if (statement === undefined) return undefined
        if (!constants.has(statement)) throw new NotPlain()
        return constants.get(statement)!.objects[index!]
      })
    } catch {
      return undefined
    }
  }
}
