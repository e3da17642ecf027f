// Gives each class component one proxy for the life of the frame: a subclass whose parent is swapped for the newest definition.
import * as React from 'react'
import type { Definition } from '../modules/Version.ts'
import { keyOf } from './elements.ts'
import { Instance, type SavedValue } from './Instances.ts'
import type { Session, View } from './Session.ts'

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
  readonly proxy: Class
  readonly mounted: Map<Component, Mounted>
  /** The state that an error boundary took from an error of the unfinished card. */
  caught?: State | null
}

/** What an instance saves. Only `changed` carries over to edited source. */
interface Saved {
  readonly state: State
  readonly changed: readonly string[]
  readonly fields: State
}

const REACT_FIELDS = /^(props|context|state|refs|updater|_react.*)$/

const changedKeys = (component: Component, { initial }: Mounted): string[] =>
  Object.keys(component.state ?? {}).filter(key => !Object.is(component.state[key], initial[key]))

const pick = (state: State, keys: readonly string[]): State => Object.fromEntries(keys.map(key => [key, state[key]]))
const changesIn = ({ value }: SavedValue): State => pick((value as Saved).state, (value as Saved).changed)

/** Handlers and refs to elements are left out: the constructor and the mount make them again. */
function save(component: Component, mounted: Mounted): SavedValue {
  const isData = ([name, value]: [string, unknown]): boolean =>
    !REACT_FIELDS.test(name) && typeof value !== 'function' && !(Object(value).current instanceof Node)
  const fields = Object.fromEntries(Object.entries(component).filter(isData))
  return { value: { state: component.state, changed: changedKeys(component, mounted), fields } satisfies Saved, source: '' }
}

/** Runs a newer constructor on a mounted instance, for the handlers and fields that it did not have. Its data stays. */
function rebuild(component: Component, mounted: Mounted, definition: Class): void {
  let lowest: object = definition
  while (![React.Component, React.PureComponent, null].includes(Object.getPrototypeOf(lowest)))
    lowest = Object.getPrototypeOf(lowest)
  const base = Object.getPrototypeOf(lowest)
  const fields = Object.entries(component)
  const changed = pick(component.state, changedKeys(component, mounted))
  for (const [name, value] of fields) if (typeof value === 'function') Reflect.deleteProperty(component, name)
  // If a base constructor returns an object, that object is `this` in the constructors above it. So with React.Component
  // replaced for a moment by a function that returns the mounted instance, `new` runs the card's constructor on that instance.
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
  proxy(id: string, definition: unknown): unknown
  /** Makes every class the one that `view` defines. */
  show(view: View): void
}

export function createClasses(session: Session): Classes {
  const families = new Map<string, Family>()
  const definitionOf = (id: string): Definition | undefined => session.view?.version.definitions.get(id)

  function createFamily(id: string, first: Class): Family {
    const made = new WeakMap<Component, Mounted>()

    class ClassProxy extends first {
      constructor(props: object, context?: unknown) {
        super(props, context)
        const { view, instances } = session
        if (new.target !== ClassProxy || !view) return
        const instance = new Instance(id, undefined, keyOf(props), props, view)
        const mounted: Mounted = {
          instance,
          initial: this.state ?? {},
          builtBy: Object.getPrototypeOf(ClassProxy),
          started: false,
        }
        instance.hooks.set('state', { save: () => save(this, mounted), restore: saved => this.setState(changesIn(saved)) })
        instance.predecessor = instances.claim(instance)
        const saved = instance.predecessor?.values.get('state')
        if (saved && session.isRestoring) {
          const { state, changed, fields } = saved.value as Saved
          Object.assign(this, fields, { state })
          mounted.initial = { ...state, ...Object.fromEntries(changed.map(key => [key, Symbol('unknown')])) }
        } else if (saved) this.state = { ...this.state, ...changesIn(saved) }
        made.set(this, mounted)
      }

      override render(): React.ReactNode {
        session.input.endHandling()
        return super.render()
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

    // Like an effect, `componentDidMount` waits until the class, all that it uses and the card's markup are written.
    const start = (mounted: Mounted): boolean => (mounted.started = !definitionOf(id)?.isUnsettled())

    // An unfinished card may throw only because it is unfinished. Its own error boundary must not stay on its fallback for that.
    function catchError(error: unknown): State | null {
      const state = (Object.getPrototypeOf(ClassProxy) as Class).getDerivedStateFromError!(error)
      if (session.view?.version.phase === 'complete') return state
      if (session.attempt) session.attempt.failure ??= { error, position: undefined }
      else family.caught = state
      return state
    }
    Object.defineProperties(ClassProxy, {
      name: { value: first.name },
      getDerivedStateFromError: { get: () => Object.getPrototypeOf(ClassProxy).getDerivedStateFromError && catchError },
    })
    const family: Family = { proxy: ClassProxy as Class, mounted: new Map() }
    return family
  }

  return {
    proxy(id, definition) {
      const family = families.get(id) ?? createFamily(id, definition as Class)
      families.set(id, family)
      return family.proxy
    },

    show(view) {
      for (const [id, family] of families) {
        const found = view.version.definitions.get(id)
        const definition = found?.value as Class | undefined
        if (!found || !(definition?.prototype instanceof React.Component)) continue
        const isNew = Object.getPrototypeOf(family.proxy) !== definition
        Object.setPrototypeOf(family.proxy, definition)
        Object.setPrototypeOf(family.proxy.prototype, definition.prototype)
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
