// Gives each function component one proxy for the life of the frame. React sees only the proxy, which renders the definition
// that the current view has, so a new version is an ordinary re-render and keeps the state.
import * as React from 'react'
import { isRecord } from '../data.ts'
import { CardError } from '../errors.ts'
import { keyOf } from './elements.ts'
import { Instance } from './Instances.ts'
import { currentRender, HooksChanged, Render } from './Render.ts'
import type { Session, View } from './Session.ts'

type Props = Record<string, unknown>
type Compare = (before: Props, after: Props) => boolean

interface Family {
  readonly id: string
  /** Its definition under a view. */
  definition(view: View | undefined): unknown
}

interface BodyProps {
  readonly family: Family
  readonly props: Props
  readonly order: number
}

/** What `memo` and `forwardRef` make. */
interface Wrapper {
  readonly $$typeof?: symbol
  readonly type?: unknown
  readonly compare?: Compare | null
  readonly render?: (props: Props, ref: unknown) => React.ReactNode
}

const MAX_DEPTH = 1500
const MEMO = Symbol.for('react.memo')
const FORWARD_REF = Symbol.for('react.forward_ref')

const shallowEqual: Compare = (a, b) =>
  Object.keys(a).length === Object.keys(b).length && Object.keys(a).every(key => Object.is(a[key], b[key]))

/** Runs a definition's own function, so that its hooks are the instance's. */
function callComponent(definition: unknown, props: Props): React.ReactNode {
  const wrapper = definition as Wrapper
  if (typeof definition === 'function' && !definition.prototype?.isReactComponent) return definition(props)
  if (wrapper.$$typeof === MEMO) return callComponent(wrapper.type, props)
  if (wrapper.$$typeof !== FORWARD_REF) return React.createElement(definition as React.ComponentType, props)
  const { ref = null, ...rest } = props
  return wrapper.render!(rest, ref)
}

export interface Functions {
  /** The proxy of a top-level component. `definition` serves calls such as `Cell(1, 2)` that are made before a view has it. */
  proxy(id: string, definition?: unknown): unknown
  /** The proxy of a component declared inside another. As in plain React it is new at each render, except one for a new version. */
  nested(name: string, definition: unknown): unknown
  /** `App` for a root of `memo(App)`, so that writing `export default memo(App)` at the end remounts nothing. */
  unwrap(root: unknown, view: View['version']): unknown
}

export function createFunctions(session: Session): Functions {
  const families = new WeakMap<object, Family & { newest?: unknown }>()
  const proxies = new Map<string, object>()
  let order = 0

  function Body({ family, props, order: place }: BodyProps): React.ReactNode {
    const view = React.useContext(session.ViewContext) ?? session.view!
    const parent = React.useContext(session.ParentContext)
    const [mounted] = React.useState(() => {
      const instance = new Instance(family.id, parent, keyOf(props), props, view)
      instance.predecessor = session.instances.claim(instance)
      return { instance, committed: undefined as Render | undefined }
    })
    const { instance } = mounted
    session.input.endHandling()
    const render = new Render(session, view, instance, props, mounted.committed)
    React.useInsertionEffect(() => session.instances.mount(instance), [instance])
    React.useInsertionEffect(() => {
      render.commit()
      Object.assign(mounted, { committed: render })
      Object.assign(instance, { order: place })
      session.instances.onChange()
    })
    return React.createElement(session.ParentContext, { value: instance }, output(family, render, props))
  }

  function output(family: Family, render: Render, props: Props): React.ReactNode {
    const { version } = render.view
    const definition = family.definition(render.view)
    const { name = nameOf(family.id), position = session.lastRendered } = version.definitions.get(family.id) ?? {}
    session.lastRendered = position
    try {
      // React itself would go on until memory ran out.
      if (render.instance.depth > MAX_DEPTH)
        throw new CardError('render', `${name} renders itself without end.`, session.lastRendered)
      if (!definition && version.phase === 'complete') throw version.undefinedTag(family.id)
      const node = render.run(() => (definition ? callComponent(definition, props) : null))
      if (node instanceof Promise)
        throw new CardError('render', 'A component cannot be async. Load its data in an effect.', session.lastRendered)
      return node
    } catch (error) {
      if (error instanceof HooksChanged) session.attempt?.outdated.add(family.id)
      throw error
    }
  }

  const MemoBody = React.memo(Body, (before, after) => {
    const wrapper = after.family.definition(session.view) as Wrapper | undefined
    return wrapper?.$$typeof === MEMO && (wrapper.compare ?? shallowEqual)(before.props, after.props)
  })

  function proxyFor(family: Family): object {
    function ComponentProxy(this: unknown, ...args: [Props, ...unknown[]]): unknown {
      // React calls a component as `(props, undefined)`. Any other call is the card using it as a plain function.
      if (args.length !== 2 || args[1] !== undefined || !isRecord(args[0])) {
        const definition = (!currentRender() && families.get(ComponentProxy)!.newest) || family.definition(session.view)
        return typeof definition === 'function' ? definition.apply(this, args) : callComponent(definition, args[0])
      }
      const view = React.useContext(session.ViewContext) ?? session.view
      return React.createElement(MemoBody, { key: view?.generations.get(family.id), family, props: args[0], order: ++order })
    }
    families.set(ComponentProxy, family)
    return Object.defineProperty(ComponentProxy, 'name', { value: nameOf(family.id) })
  }

  return {
    proxy(id, definition) {
      const proxy = proxies.get(id) ?? proxyFor({ id, definition: view => view?.version.definitions.get(id)?.value })
      proxies.set(id, proxy)
      if (definition) families.get(proxy)!.newest = definition
      return proxy
    },

    nested(base, definition) {
      const render = currentRender()
      if (!render) return definition
      const name = render.nameFor(base)
      // Definitions are kept by view, because the old view is rendered again if the new one fails.
      const byView = new WeakMap<View, unknown>([[render.view, definition]])
      const known = render.isSwap ? (render.previous?.nested.get(name) as object | undefined) : undefined
      const proxy =
        known ??
        proxyFor({ id: `${render.instance.family}.${name}`, definition: view => (view && byView.get(view)) ?? definition })
      if (known) nestedDefinitions.get(known)!.set(render.view, definition)
      else nestedDefinitions.set(proxy, byView)
      render.nested.set(name, proxy)
      return proxy
    },

    unwrap(root, version) {
      const wrapper = (version.definitions.get(families.get(Object(root))?.id ?? '')?.value ?? root) as Wrapper | undefined
      return wrapper?.$$typeof === MEMO && families.has(Object(wrapper.type)) ? wrapper.type : root
    },
  }
}

const nestedDefinitions = new WeakMap<object, WeakMap<View, unknown>>()
const nameOf = (id: string): string => id.slice(id.lastIndexOf('#') + 1)
