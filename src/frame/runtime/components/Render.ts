// One render of one of the card's components. Every hook in the card's code is called through it, which gives each a name that
// holds across versions, and notices when they are no longer the hooks that the instance was mounted with.
import { isValidElement } from 'react'
import { sameData } from '../data.ts'
import type { SiteRef } from '../modules/evaluate.ts'
import type { Reach } from '../modules/Version.ts'
import type { Heirloom, Instance, Slot } from './Instances.ts'
import type { Session, View } from './View.ts'

export type Hook = (...args: never[]) => unknown

/** What our version of a hook knows about its call. */
export interface Call {
  readonly render: Render
  readonly reach: Reach
  /** Changes when the arguments would be different had the card been loaded whole. */
  readonly print: string
  readonly heirloom: Heirloom | undefined
  slot<A extends Slot>(make: () => A): A
}

/** Ends a render that React could not survive. */
export class HooksChanged extends Error {}

/** These take no place in React's list of hooks. */
const UNLISTED = new Set(['useContext', 'useDebugValue'])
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
  /** Components declared inside this one, by name. */
  readonly nested = new Map<string, unknown>()
  /** The first render of its instance under this view. */
  readonly isSwap: boolean
  private readonly signature: string[] = []
  private readonly counts = new Map<string, number>()
  /** Props, and the results of hooks that are not ours. */
  private readonly received = new Map<string, unknown>()
  /** How often each of those was changed by a new version, as opposed to by the reader. */
  private readonly revisions: Map<string, number>
  private outer = { name: '', print: '' }

  constructor(
    readonly session: Session,
    readonly view: View,
    readonly instance: Instance,
    private readonly props: object,
    /** The last committed render. Dropped at the commit, or every render would be kept. */
    public previous: Render | undefined,
  ) {
    this.isSwap = previous !== undefined && previous.view !== view
    this.revisions = new Map(previous?.revisions)
    if (!this.isSwap) return
    const before = previous!.props as Record<string, unknown>
    for (const [name, value] of Object.entries({
      ...Object.fromEntries(Object.keys(before).map(key => [key, undefined])),
      ...props,
    })) {
      if (name === 'children' ? sameData(outline(before[name]), outline(value)) : sameData(before[name], value)) continue
      this.revise(`.${name}`)
      this.revise(ANY_PROP)
    }
  }

  run<A>(draw: () => A): A {
    const outer = current
    setCurrent(this)
    try {
      const output = draw()
      if (this.isSwap && this.signature.length !== this.previous!.signature.length) throw new HooksChanged()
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

  /** A name for the next thing called `base` at this point of the render. */
  nameFor(base: string): string {
    const name = this.outer.name + base
    const count = this.counts.get(name) ?? 0
    this.counts.set(name, count + 1)
    return count === 0 ? name : `${name}~${count}`
  }

  /** Calls `hook`, or `ours` in its place. */
  call(hook: Hook, ours: ((call: Call, ...args: never[]) => unknown) | undefined, ref: SiteRef, args: never[]): unknown {
    const { site } = ref
    const name = this.nameFor(`${site.hook}:${site.variable}`)
    if (!UNLISTED.has(site.hook)) {
      if (this.isSwap && this.previous!.signature[this.signature.length] !== name) throw new HooksChanged()
      this.signature.push(name)
    }
    const reach = this.view.version.reachOf(ref)
    if (reach.awaitsData) throw new Error(`${site.hook} waits for data that is still being written.`)
    const print = reach.print + this.revisionsOf(reach)
    const { slots, inherited } = this.instance
    if (ours) {
      const slot = <A extends Slot>(make: () => A): A => (slots.get(name) ?? slots.set(name, make()).get(name)) as A
      return ours({ render: this, reach, print, heirloom: inherited?.values.get(name), slot }, ...args)
    }
    const { outer } = this
    this.outer = { name: `${name}/`, print }
    try {
      const result = hook(...args)
      if (this.isSwap && !sameData(this.previous!.received.get(name), result)) this.revise(outer.name + site.variable)
      this.received.set(name, result)
      return result
    } finally {
      this.outer = outer
    }
  }

  private revise(name: string): void {
    this.revisions.set(name, (this.revisions.get(name) ?? 0) + 1)
  }

  private revisionsOf({ locals, parameters }: Reach): string {
    const isInCustomHook = this.outer.name !== ''
    const fromArguments = isInCustomHook && parameters.length > 0 ? this.outer.print : ''
    if (this.revisions.size === 0) return fromArguments
    const props = isInCustomHook ? [] : parameters.map(name => (name in this.props ? `.${name}` : ANY_PROP))
    const total = [...locals.map(name => this.outer.name + name), ...props].reduce(
      (sum, name) => sum + (this.revisions.get(name) ?? 0),
      0,
    )
    return total === 0 ? fromArguments : `${fromArguments}+${total}`
  }
}
