// The mounted components of a card, and the state of those that a new version, or a new frame, has had to unmount.
import type { SavedInstance, StateSnapshot } from '../../../contract/program.ts'
import { describeProps, isPlain } from '../data.ts'
import type { View } from './View.ts'

/** A value that an instance hands to the one that takes its place. */
export interface Heirloom {
  readonly value: unknown
  /** The print of its declaration. */
  readonly declaration?: string
}

/** What one hook keeps in one instance. */
export interface Slot {
  /** Undefined while it holds only what its code gave it. */
  bequeath?(): Heirloom | undefined
  inherit?(heirloom: Heirloom): void
  /** Tells it of the slot that takes its place, so that a setter which a timer still holds goes on working. */
  succeededBy?(slot: Slot): void
  /** The instance was unmounted by a new version. */
  abandon?(): void
  /** Whether its value may leave the frame. */
  travels?(): boolean
}

interface Estate {
  readonly family: string
  readonly path: string
  readonly props: string
  readonly values: ReadonlyMap<string, Heirloom>
  readonly slots?: ReadonlyMap<string, Slot>
  /** The values that may leave the frame. */
  readonly state: readonly string[]
}

export class Instance {
  readonly slots = new Map<string, Slot>()
  readonly path: string
  readonly depth: number
  /** What it takes over, until it is mounted. */
  inherited: Estate | undefined
  isHeir = false
  /** Its place among its siblings, as of its parent's last render. */
  order = 0

  constructor(
    readonly family: string,
    readonly parent: Instance | undefined,
    key: string | null,
    public props: object,
    /** The view that it was mounted in. */
    readonly born: Pick<View, 'tree' | 'generations'>,
  ) {
    this.depth = (parent?.depth ?? 0) + 1
    this.path = `${parent?.path ?? ''}/${family.slice(family.lastIndexOf('#') + 1)}${key === null ? '' : `:${key}`}`
  }

  /** Whether showing `view` is sure to unmount it. */
  isDoomedBy(view: View): boolean {
    const { tree, generations } = this.born
    return (
      tree !== view.tree ||
      generations.get(this.family) !== view.generations.get(this.family) ||
      (this.parent?.isDoomedBy(view) ?? false)
    )
  }

  succeed(): void {
    for (const [name, slot] of this.slots) this.inherited?.slots?.get(name)?.succeededBy?.(slot)
    this.isHeir = this.inherited !== undefined
    this.inherited = undefined
  }

  estate(): Estate {
    const values = new Map<string, Heirloom>()
    for (const [name, slot] of this.slots) {
      const heirloom = slot.bequeath?.()
      if (heirloom) values.set(name, heirloom)
    }
    const state = [...values.keys()].filter(name => this.slots.get(name)!.travels?.())
    return { family: this.family, path: this.path, props: describeProps(this.props), values, state, slots: this.slots }
  }
}

const lastStep = (path: string): string => path.slice(path.lastIndexOf('/'))
const inOrder = (instances: Iterable<Instance>): Instance[] => [...instances].sort((a, b) => a.order - b.order)

/** The estate of the instance that `heir` most likely is: the one in its place, else one of its kind elsewhere. */
function bestFor(heir: Instance, estates: readonly Estate[]): Estate | undefined {
  const props = describeProps(heir.props)
  const inPlace = estates.filter(estate => estate.path === heir.path)
  const candidates =
    inPlace.length > 0
      ? inPlace
      : estates.filter(estate => estate.family === heir.family && lastStep(estate.path) === lastStep(heir.path))
  return candidates.find(estate => estate.props === props) ?? candidates[0]
}

export class Instances {
  private readonly live = new Set<Instance>()
  /** Estates that no instance has claimed yet. */
  private unclaimed: Estate[]
  /** Set while a view is being tried. */
  private swap: { estates: Estate[]; doomed: Set<Instance>; mounted: Instance[]; unmounted: Instance[] } | undefined

  constructor(
    restored: StateSnapshot | undefined,
    readonly onChange: () => void,
  ) {
    this.unclaimed = (restored?.instances ?? []).map(({ path, props, values }) => ({
      family: '',
      path,
      props,
      values: new Map(Object.entries(values).map(([name, value]) => [name, { value }])),
      state: Object.keys(values),
    }))
  }

  beginSwap(view: View): void {
    const doomed = inOrder(this.live).filter(instance => instance.slots.size > 0 && instance.isDoomedBy(view))
    this.swap = {
      estates: [...doomed.map(instance => instance.estate()), ...this.unclaimed],
      doomed: new Set(doomed),
      mounted: [],
      unmounted: [],
    }
  }

  /** Nothing changes unless the view was `shown`. */
  endSwap(shown: boolean): void {
    const { swap } = this
    this.swap = undefined
    if (!swap || !shown) return
    // These were moved by a change of markup, which cannot be known before it is committed.
    const moved = inOrder(swap.unmounted).filter(instance => instance.slots.size > 0 && !swap.doomed.has(instance))
    this.unclaimed = [...moved.map(instance => instance.estate()), ...swap.estates]
    for (const heir of inOrder(swap.mounted)) {
      if (heir.isHeir || moved.length === 0) continue
      heir.inherited = this.claim(heir, 'all')
      for (const [name, heirloom] of heir.inherited?.values ?? []) heir.slots.get(name)?.inherit?.(heirloom)
      heir.succeed()
    }
  }

  claim(heir: Instance, carries: View['carries']): Estate | undefined {
    const estates = this.swap?.estates ?? this.unclaimed
    const estate = estates.length > 0 ? bestFor(heir, estates) : undefined
    if (!estate) return undefined
    estates.splice(estates.indexOf(estate), 1)
    return carries === 'none' ? undefined : estate
  }

  forgetUnclaimed(): void {
    this.unclaimed = []
  }

  /** Returns what to call when it unmounts. */
  mount(instance: Instance): () => void {
    this.live.add(instance)
    this.swap?.mounted.push(instance)
    instance.succeed()
    return () => {
      this.live.delete(instance)
      this.onChange()
      if (!this.swap) return
      this.swap.unmounted.push(instance)
      for (const slot of instance.slots.values()) slot.abandon?.()
    }
  }

  snapshot(): StateSnapshot {
    const estates = [
      ...inOrder(this.live).flatMap(instance => (instance.slots.size > 0 ? [instance.estate()] : [])),
      ...this.unclaimed,
    ]
    const saved = estates.map(({ path, props, values, state }): SavedInstance => {
      const plain = state.map(name => [name, values.get(name)!.value] as const).filter(([, value]) => isPlain(value))
      return { path, props, values: Object.fromEntries(plain) }
    })
    // An instance with nothing to save is listed only to hold its place before a sibling.
    const paths = new Set(saved.filter(({ values }) => Object.keys(values).length > 0).map(({ path }) => path))
    return { instances: saved.filter(({ path }) => paths.has(path)) }
  }
}
