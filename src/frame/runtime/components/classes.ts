// Gives each class component one identity for the life of the frame: a subclass whose parent is swapped for the newest definition.
import * as React from 'react'
import type { Definition } from '../modules/Version.ts'
import { keyOf } from './elements.ts'
import { Instance, type Heirloom, type Slot } from './Instances.ts'
import type { Session, View } from './View.ts'

type State = Record<string, unknown>
type Component = React.Component<object, State>
type Class = typeof React.Component<object, State> & { getDerivedStateFromError?: (error: unknown) => State | null }

interface Mounted {
  readonly instance: Instance
  /** The state that its constructor gave it. */
  initial: State
  /** The definition whose constructor it has run. */
  builtBy: Class
  /** The card's own `componentDidMount` has run. */
  started: boolean
  unmount?: () => void
}

interface Family {
  readonly standIn: Class
  readonly mounted: Map<Component, Mounted>
  /** The state that an error boundary took from an error of the unfinished card. */
  caught?: State | null
}

const changedState = (component: Component, { initial }: Mounted): State =>
  Object.fromEntries(Object.entries(component.state ?? {}).filter(([key, value]) => !Object.is(value, initial[key])))

/** Runs a newer constructor on a mounted instance, for the handlers and fields that it did not have. Its data stays. */
function rebuild(component: Component, mounted: Mounted, definition: Class): void {
  let lowest: object = definition
  while (![React.Component, React.PureComponent, null].includes(Object.getPrototypeOf(lowest)))
    lowest = Object.getPrototypeOf(lowest)
  const base = Object.getPrototypeOf(lowest)
  const fields = Object.entries(component)
  const changed = changedState(component, mounted)
  for (const [name, value] of fields) if (typeof value === 'function') Reflect.deleteProperty(component, name)
  // What a base constructor returns becomes `this` in the constructors above it.
  Object.setPrototypeOf(lowest, function existing() {
    return component
  })
  try {
    Reflect.construct(definition, [component.props, component.context])
    Object.assign(mounted, { initial: component.state ?? {}, builtBy: definition })
  } finally {
    Object.setPrototypeOf(lowest, base)
    Object.assign(component, Object.fromEntries(fields.filter(([, value]) => typeof value !== 'function')))
  }
  component.setState(state => ({ ...state, ...mounted.initial, ...changed }))
}

export interface Classes {
  identity(id: string, definition: unknown): unknown
  /** Makes every class the one that `view` defines. */
  show(view: View): void
}

export function createClasses(session: Session): Classes {
  const families = new Map<string, Family>()
  const definitionOf = (id: string): Definition | undefined => session.view?.version.definitions.get(id)

  function createFamily(id: string, first: Class): Family {
    const made = new WeakMap<Component, Mounted>()

    class StandIn extends first {
      constructor(props: object, context?: unknown) {
        super(props, context)
        const { view, instances } = session
        if (new.target !== StandIn || !view) return
        const instance = new Instance(id, undefined, keyOf(props), props, { tree: view.tree, generations: view.generations })
        const mounted: Mounted = { instance, initial: this.state ?? {}, builtBy: Object.getPrototypeOf(StandIn), started: false }
        const slot: Slot = {
          travels: () => true,
          bequeath: (): Heirloom | undefined => {
            const value = changedState(this, mounted)
            return Object.keys(value).length > 0 ? { value } : undefined
          },
          inherit: ({ value }) => this.setState(value as State),
        }
        instance.slots.set('state', slot)
        instance.inherited = instances.claim(instance, view.carries)
        const inherited = instance.inherited?.values.get('state')
        if (inherited) this.state = { ...this.state, ...(inherited.value as State) }
        made.set(this, mounted)
      }

      override componentDidMount(): void {
        const mounted = made.get(this)
        if (!mounted) return super.componentDidMount?.()
        family.mounted.set(this, mounted)
        mounted.unmount = session.instances.mount(mounted.instance)
        if (start(mounted)) super.componentDidMount?.()
      }

      override componentDidUpdate(props: object, state: State, snapshot?: unknown): void {
        const mounted = made.get(this)
        session.instances.onChange()
        if (!mounted || mounted.started) super.componentDidUpdate?.(props, state, snapshot)
        else if (start(mounted)) super.componentDidMount?.()
      }

      override componentWillUnmount(): void {
        const mounted = made.get(this)
        family.mounted.delete(this)
        mounted?.unmount?.()
        if (!mounted || mounted.started) super.componentWillUnmount?.()
      }
    }

    // Like an effect, `componentDidMount` waits until the class and all that it uses is written.
    const start = (mounted: Mounted): boolean => (mounted.started = !definitionOf(id)?.isUnsettled())

    // The card's own error boundary must not take an unfinished prefix for a failure.
    function catchError(error: unknown): State | null {
      const state = (Object.getPrototypeOf(StandIn) as Class).getDerivedStateFromError!(error)
      if (session.view?.version.phase === 'complete') return state
      if (session.trial) session.trial.failure ??= { error, position: undefined }
      else family.caught = state
      return state
    }
    Object.defineProperties(StandIn, {
      name: { value: first.name },
      getDerivedStateFromError: { get: () => Object.getPrototypeOf(StandIn).getDerivedStateFromError && catchError },
    })
    const family: Family = { standIn: StandIn as Class, mounted: new Map() }
    return family
  }

  return {
    identity(id, definition) {
      const family = families.get(id) ?? createFamily(id, definition as Class)
      families.set(id, family)
      return family.standIn
    },

    show(view) {
      for (const [id, family] of families) {
        const found = view.version.definitions.get(id)
        const definition = found?.value as Class | undefined
        if (!found || !(definition?.prototype instanceof React.Component)) continue
        const isNew = Object.getPrototypeOf(family.standIn) !== definition
        Object.setPrototypeOf(family.standIn, definition)
        Object.setPrototypeOf(family.standIn.prototype, definition.prototype)
        const caught = Object.keys(family.caught ?? {})
        family.caught = undefined
        for (const [component, mounted] of family.mounted) {
          if (mounted.builtBy !== definition && !found.isUnsettled()) rebuild(component, mounted, definition)
          if (caught.length > 0) component.setState(Object.fromEntries(caught.map(key => [key, mounted.initial[key]])))
          if (isNew || !mounted.started) component.forceUpdate()
        }
      }
    },
  }
}
