// The mounted components of a card. When React must mount one anew, for a new version or in a new frame, the old instance's
// state is saved, and the new instance that matches it best takes it over.
import { describeProps } from '../data.ts'

export interface SavedValue {
  readonly value: unknown
  /** A hash of the code that gave it its initial value. */
  readonly source: string
  /** What changed it since. `effect` is one that ran as the card loaded; everything else counts as the reader. */
  readonly setBy?: 'reader' | 'effect'
}

/** What one call of a hook keeps in one instance. */
export interface HookState {
  save?(): SavedValue | undefined
  /** Takes a saved value after the instance has mounted. */
  restore?(saved: SavedValue): void
  /** Passes later updates on to `next`, so that a setter which a timer still holds goes on working. */
  forwardTo?(next: HookState): void
  /** A new version has unmounted the instance. */
  dispose?(): void
  /** Called once a new view is committed and its effects have run. True if the card must render again. */
  afterSwap?(): boolean
}

export interface SavedInstance {
  readonly family: string
  /** Component names and keys, from the root down: `/App/Row:3`. */
  readonly path: string
  /** A summary of its props, which tells it from its siblings. */
  readonly props: string
  readonly values: ReadonlyMap<string, SavedValue>
  /** The old instance's hooks. Absent if it was in another frame. */
  readonly hooks?: ReadonlyMap<string, HookState>
}

/** The React keys with which a view makes components mount anew. */
export interface MountKeys {
  /** Raised to mount the whole card anew. */
  readonly tree: number
  /** Raised for a family whose hooks have changed. */
  readonly generations: ReadonlyMap<string, number>
}

export class Instance {
  readonly hooks = new Map<string, HookState>()
  readonly path: string
  readonly depth: number
  /** The instance whose state it takes over. Dropped once it is mounted. */
  predecessor: SavedInstance | undefined
  /** Its predecessor's values that no hook took. A rewrite that is stopped brings those hooks back, so they are kept until its end. */
  readonly unused = new Map<string, SavedValue>()
  /** It took over from another instance, so its mount effects have run before. */
  isRemount = false
  /** Its place among its siblings, as of its parent's last render. */
  order = 0
  private readonly keys: MountKeys

  constructor(
    readonly family: string,
    readonly parent: Instance | undefined,
    key: string | null,
    public props: object,
    { tree, generations }: MountKeys,
  ) {
    this.keys = { tree, generations }
    this.depth = (parent?.depth ?? 0) + 1
    this.path = `${parent?.path ?? ''}/${family.slice(family.lastIndexOf('#') + 1)}${key === null ? '' : `:${key}`}`
  }

  /** Whether rendering with these keys is sure to unmount it. */
  isRemountedBy(keys: MountKeys): boolean {
    const isRekeyed = this.keys.tree !== keys.tree || this.keys.generations.get(this.family) !== keys.generations.get(this.family)
    return isRekeyed || (this.parent?.isRemountedBy(keys) ?? false)
  }

  finishTakeover(): void {
    for (const [name, hook] of this.hooks) this.predecessor?.hooks?.get(name)?.forwardTo?.(hook)
    for (const [name, saved] of this.predecessor?.values ?? []) if (!this.hooks.has(name)) this.unused.set(name, saved)
    this.isRemount = this.predecessor !== undefined
    this.predecessor = undefined
  }

  save(): SavedInstance {
    const values = new Map(this.unused)
    for (const [name, hook] of this.hooks) {
      const saved = hook.save?.()
      if (saved) values.set(name, saved)
    }
    return { family: this.family, path: this.path, props: describeProps(this.props), values, hooks: this.hooks }
  }
}

/** Orders instances of equal depth as they stand in the tree: by their parents first, then among their siblings. */
const compare = (a: Instance, b: Instance): number =>
  a.depth - b.depth || (a.parent && a.parent !== b.parent ? compare(a.parent, b.parent!) : 0) || a.order - b.order

const withHooks = (instances: Iterable<Instance>): Instance[] =>
  [...instances].filter(one => one.hooks.size + one.unused.size > 0).sort(compare)
const lastStep = (path: string): string => path.slice(path.lastIndexOf('/'))

/** Prefers the same path to the same component elsewhere, then the same props, then the first in order. */
function bestMatch(instance: Instance, saved: readonly SavedInstance[]): SavedInstance | undefined {
  const inPlace = saved.filter(other => other.path === instance.path)
  const elsewhere = (other: SavedInstance): boolean =>
    other.family === instance.family && lastStep(other.path) === lastStep(instance.path)
  const candidates = inPlace.length > 0 ? inPlace : saved.filter(elsewhere)
  const props = describeProps(instance.props)
  return candidates.find(other => other.props === props) ?? candidates[0]
}

export class Instances {
  private readonly live = new Set<Instance>()
  /** Saved instances that no new one has taken over yet. */
  private unclaimed: SavedInstance[] = []
  /** Set while a new view is being attempted. */
  private swap: { saved: SavedInstance[]; remounted: Set<Instance>; mounted: Instance[]; unmounted: Instance[] } | undefined

  constructor(readonly onChange: () => void) {}

  /** Replaces the saved instances that wait for a new one. */
  expect(saved: readonly SavedInstance[]): void {
    this.unclaimed = [...saved]
  }

  beginSwap(keys: MountKeys): void {
    const remounted = withHooks([...this.live].filter(instance => instance.isRemountedBy(keys)))
    const saved = [...remounted.map(instance => instance.save()), ...this.unclaimed]
    this.swap = { saved, remounted: new Set(remounted), mounted: [], unmounted: [] }
  }

  endSwap(isCommitted: boolean): void {
    const { swap } = this
    this.swap = undefined
    if (!swap || !isCommitted) return
    // `<Counter />` became `<div><Counter /></div>`. Only the commit shows such a move, so the new instance gets its state late.
    const moved = withHooks(swap.unmounted.filter(instance => !swap.remounted.has(instance)))
    this.unclaimed = [...moved.map(instance => instance.save()), ...swap.saved]
    for (const instance of moved.length > 0 ? withHooks(swap.mounted) : []) {
      if (instance.isRemount) continue
      instance.predecessor = this.claim(instance)
      for (const [name, saved] of instance.predecessor?.values ?? []) instance.hooks.get(name)?.restore?.(saved)
      instance.finishTakeover()
    }
  }

  /** Tells every hook that a finished version is on screen. True if one of them needs another render. */
  afterSwap(): boolean {
    for (const { unused } of this.live) unused.clear()
    return [...this.live].flatMap(({ hooks }) => [...hooks.values()].filter(hook => hook.afterSwap?.())).length > 0
  }

  claim(instance: Instance): SavedInstance | undefined {
    const saved = this.swap?.saved ?? this.unclaimed
    const match = saved.length > 0 ? bestMatch(instance, saved) : undefined
    if (match) saved.splice(saved.indexOf(match), 1)
    return match
  }

  /** Returns what to call when it unmounts. */
  mount(instance: Instance): () => void {
    this.live.add(instance)
    this.swap?.mounted.push(instance)
    instance.finishTakeover()
    return () => {
      this.live.delete(instance)
      this.onChange()
      if (!this.swap) return
      this.swap.unmounted.push(instance)
      for (const hook of instance.hooks.values()) hook.dispose?.()
    }
  }

  /** Every instance's values, for a snapshot. */
  save(): SavedInstance[] {
    return withHooks(this.live).map(instance => ({ ...instance.save(), hooks: undefined }))
  }
}
