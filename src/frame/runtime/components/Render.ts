// One render of one of the card's components. Every hook in the card's code is called through it. It gives each hook a name that
// holds across versions, such as `useCount:a/useState:n`, and notices when the hooks are not those of the last render.
import { isValidElement } from 'react'
import { sameData } from '../data.ts'
import type { SiteRef } from '../modules/evaluate.ts'
import type { HookInputs } from '../modules/Version.ts'
import type { HookState, Instance, SavedValue } from './Instances.ts'
import type { Session, View } from './Session.ts'

export type Hook = (...args: never[]) => unknown
export type OurHook = (call: Call, ...args: never[]) => unknown

/** What our version of a hook knows about its call. */
export interface Call {
  readonly render: Render
  readonly name: string
  readonly inputs: HookInputs
  /** Changes when a new version would give the hook other arguments: by its code, its data or the props that it reads. */
  readonly signature: string
  /** What this hook held in the instance that this one takes over from. */
  readonly saved: SavedValue | undefined
  state<A extends HookState>(make: () => A): A
}

/** Ends a render whose hooks React could not match with the last one's. */
export class HooksChanged extends Error {}

/** A hook that takes a place in React's list. `kind` is what must stay the same for a new name to count as a rename. */
interface Listed {
  readonly name: string
  readonly kind: string
}

const UNLISTED = new Set(['useContext', 'useDebugValue'])
const HOLDS_STATE = new Set(['useState', 'useReducer', 'useRef'])
const ANY_PROP = 'props'

/** What a parent may read of its children: how many there are, and each one's own props. */
const outline = (children: unknown): unknown[] =>
  [children].flat(Infinity).map(child => (isValidElement<object>(child) ? { ...child.props, children: 0 } : typeof child))

let current: Render | undefined
export const currentRender = (): Render | undefined => current
function setCurrent(render: Render | undefined): void {
  current = render
}

export class Render {
  /** Run if this render is committed. */
  readonly onCommit: Array<() => void> = []
  /** The proxies of the components that are declared inside this one, by name. */
  readonly nested = new Map<string, unknown>()
  /** It is the first render of a mounted instance under a new view. */
  readonly isSwap: boolean
  private readonly listed: Listed[] = []
  private readonly counts = new Map<string, number>()
  private readonly taken = new Set<SavedValue | undefined>()
  /** The results of hooks that are not ours. */
  private readonly results = new Map<string, unknown>()
  /** How often a new version, as opposed to the reader, has changed each prop and each of those results. */
  private readonly revisions: Map<string, number>
  /** The custom hook that is running, if any. */
  private outer = { name: '', signature: '' }

  constructor(
    readonly session: Session,
    readonly view: View,
    readonly instance: Instance,
    private readonly props: Record<string, unknown>,
    /** The last committed render. Dropped at the commit, or every render would be kept alive. */
    public previous: Render | undefined,
  ) {
    this.isSwap = previous !== undefined && previous.view !== view
    this.revisions = new Map(previous?.revisions)
    for (const name of this.isSwap ? Object.keys({ ...previous!.props, ...props }) : []) {
      const [before, after] = [previous!.props[name], props[name]]
      if (name === 'children' ? sameData(outline(before), outline(after)) : sameData(before, after)) continue
      this.revise(`.${name}`)
      this.revise(ANY_PROP)
    }
  }

  run<A>(component: () => A): A {
    const outer = current
    setCurrent(this)
    try {
      const output = component()
      if (this.isSwap && this.listed.length !== this.previous!.listed.length) throw new HooksChanged()
      return output
    } finally {
      setCurrent(outer)
    }
  }

  commit(): void {
    this.previous = undefined
    this.instance.props = this.props
    for (const action of this.onCommit.splice(0)) action()
  }

  /** A name for the next thing called `base` in this render. The second is `base~1`. */
  nameFor(base: string): string {
    const name = this.outer.name + base
    const count = this.counts.get(name) ?? 0
    this.counts.set(name, count + 1)
    return count === 0 ? name : `${name}~${count}`
  }

  /** Calls `hook`, or `ours` in its place. */
  call(hook: Hook, ours: OurHook | undefined, ref: SiteRef, args: never[]): unknown {
    const { site } = ref
    const { hooks } = this.instance
    const inputs = this.view.version.inputsOf(ref)
    const name = this.nameFor(`${site.hook}:${site.variable}`)
    // The card's own custom hook takes no place in React's list. The hooks inside it do.
    const isListed = !UNLISTED.has(site.hook) && !inputs.isCustomHook
    const oldName = isListed ? this.list({ name, kind: site.hook + (HOLDS_STATE.has(site.hook) ? site.hash : '') }) : name
    if (inputs.awaitsData) throw new Error(`${site.hook} waits for data that is still being written.`)
    const signature = inputs.signature + this.revisionsOf(inputs)
    if (ours) {
      const state = <A extends HookState>(make: () => A): A => (hooks.get(oldName) ?? hooks.set(name, make()).get(name)) as A
      return ours({ render: this, name, inputs, signature, saved: this.savedFor(name, inputs), state }, ...args)
    }
    const { outer } = this
    this.outer = { name: `${name}/`, signature }
    try {
      const result = hook(...args)
      if (this.isSwap && !sameData(this.previous!.results.get(oldName), result)) this.revise(outer.name + site.variable)
      this.results.set(name, result)
      return result
    } finally {
      this.outer = outer
    }
  }

  /**
   * Checks a hook against the one in its place in the last render, and returns the name that it had there.
   *   before   const [n, setN] = useState(0)
   *   after    const [laps, setLaps] = useState(0)      the same hook, renamed
   */
  private list(hook: Listed): string {
    const place = this.listed.push(hook) - 1
    const before = this.isSwap ? this.previous!.listed : this.listed
    const old = before[place]
    if (old?.name === hook.name) return hook.name
    if (old?.kind !== hook.kind || before.some(other => other.name === hook.name)) throw new HooksChanged()
    const { hooks } = this.instance
    this.onCommit.push(() => hooks.has(old.name) && hooks.set(hook.name, hooks.get(old.name)!).delete(old.name))
    return old.name
  }

  /** What the predecessor saved under this name, or else under a name that is gone, for a hook with the same code. */
  private savedFor(name: string, { source, siblings }: HookInputs): SavedValue | undefined {
    const values = this.instance.predecessor?.values
    if (!values || values.has(name)) return values?.get(name)
    const prefix = name.slice(0, name.lastIndexOf(':') + 1)
    const isGone = (old: string): boolean => old.startsWith(prefix) && !siblings.some(site => prefix + site.variable === old)
    const [, saved] = [...values].find(([old, one]) => isGone(old) && one.source.startsWith(source) && !this.taken.has(one)) ?? []
    this.taken.add(saved)
    return saved
  }

  private revise(name: string): void {
    this.revisions.set(name, (this.revisions.get(name) ?? 0) + 1)
  }

  /** The part of a signature that only a render knows: how often new versions have changed the values that the hook reads. */
  private revisionsOf({ locals, parameters }: HookInputs): string {
    const isInCustomHook = this.outer.name !== ''
    const fromArguments = isInCustomHook && parameters.length > 0 ? this.outer.signature : ''
    if (this.revisions.size === 0) return fromArguments
    const props = isInCustomHook ? [] : parameters.map(name => (name in this.props ? `.${name}` : ANY_PROP))
    const names = [...locals.map(name => this.outer.name + name), ...props]
    const total = names.reduce((sum, name) => sum + (this.revisions.get(name) ?? 0), 0)
    return total === 0 ? fromArguments : `${fromArguments}+${total}`
  }
}

/**
 * The saved value that a newly mounted hook starts with, if any. What the reader set is always taken. Any other value only if the
 * same code would make it from the same inputs, so `useState(() => shuffle(DECK))` keeps its deck until `DECK` is edited.
 */
export function restored({ saved, inputs, render }: Call, source = inputs.source): SavedValue | undefined {
  const isSameCode = saved?.source === source
  if (saved?.setBy === 'reader') return isSameCode || !render.view.resetsEditedState ? saved : undefined
  return isSameCode && (render.session.isRestoring || (!saved.setBy && !inputs.readsOutside)) ? saved : undefined
}
