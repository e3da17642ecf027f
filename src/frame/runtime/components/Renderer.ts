// Puts versions on screen. A render that throws is never committed. An error boundary catches it and suspends for ever, and since
// no Suspense boundary is above that, React drops the render and leaves the old picture and all its state as they were.
import * as React from 'react'
import { flushSync } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import { CardError } from '../errors.ts'
import { Hang } from '../guard.ts'
import type { Version } from '../modules/Version.ts'
import type { Attempt, Failure, Session, View } from './Session.ts'

// oxlint-disable-next-line unicorn/no-thenable -- React suspends on any thenable; a promise would keep every listener it was given
const NEVER = { then(): void {} }

function Stall(): never {
  throw NEVER
}

/** After this many renders have thrown, a timer is setting state, and React would queue its updates without end. */
const MAX_STALLS = 100

/** Whether the error could come from state that older code made. */
const mayBeState = (error: unknown): boolean =>
  !(error instanceof Hang || error instanceof CardError || error instanceof ReferenceError)

export class Renderer {
  private readonly root: Root
  private readonly boundary = React.createRef<React.Component>()
  private stalls = 0
  private readonly render: (view: View | undefined) => void

  constructor(
    container: HTMLElement,
    private readonly session: Session,
    /** Called before each render of a view. */
    prepare: (view: View) => void,
  ) {
    const onStall = (error: unknown): void => {
      session.report('render', error)
      if (++this.stalls === MAX_STALLS && session.view?.version.phase !== 'streaming') setTimeout(() => this.clear())
    }

    class Boundary extends React.Component<React.PropsWithChildren, { failed: boolean }> {
      override state = { failed: false }

      static getDerivedStateFromError(error: unknown): { failed: boolean } {
        if (session.attempt) session.attempt.failure ??= { error, position: session.lastRendered }
        else onStall(error)
        return { failed: true }
      }

      override render(): React.ReactNode {
        return this.state.failed ? React.createElement(Stall) : React.createElement(React.Suspense, null, this.props.children)
      }
    }

    // Rendered last and outside the card, so it can drop a render even if the card's own boundary caught the error.
    const Gate = (): React.ReactNode =>
      session.attempt?.failure || session.attempt?.outdated.size ? React.createElement(Stall) : null

    this.root = createRoot(container, {
      onCaughtError() {},
      onRecoverableError() {},
      onUncaughtError: error => session.report('render', error),
    })
    this.render = view => {
      const card = view && React.createElement(React.Fragment, { key: view.tree }, elementOf(view.root))
      const guarded = React.createElement(Boundary, { ref: this.boundary as React.Ref<Boundary> }, card)
      flushSync(() => {
        this.boundary.current?.setState({ failed: false })
        if (view) prepare(view)
        this.root.render(React.createElement(session.ViewContext, { value: view }, guarded, React.createElement(Gate)))
      })
    }
    this.render(undefined)
  }

  /** Returns the failure if the version could not be shown. The view before it then stays. */
  show(version: Version, root: unknown): Failure | undefined {
    const { session } = this
    const before = session.view
    const tree = before?.tree ?? 0
    const generations = before?.generations ?? new Map()
    const inPlace: View = { version, root, tree: root === before?.root ? tree : tree + 1, generations, resetsEditedState: false }
    const mayRetry = (failure: Failure): boolean => !!before && version.phase === 'complete' && mayBeState(failure.error)
    this.stalls = 0
    let failure = this.attempt(inPlace)
    if (failure && mayRetry(failure)) {
      // A remount drops updates that are queued behind a failed render. If that is not enough, edited state starts over.
      failure = this.attempt({ ...inPlace, tree: tree + 1 })
      if (failure && !this.attempt({ ...inPlace, tree: tree + 1, resetsEditedState: true })) failure = undefined
    }
    if (failure) this.render((session.view = before))
    else if (version.phase !== 'streaming' && session.instances.afterSwap()) this.attempt({ ...session.view! })
    return failure
  }

  /** Takes the card off the screen, with its state, timers and listeners. */
  unmount(): void {
    this.session.instances.beginSwap({ tree: -1, generations: new Map() })
    this.render((this.session.view = undefined))
    this.session.instances.endSwap(false)
  }

  dispose(): void {
    this.stalls = 0
    this.root.unmount()
  }

  /** Takes the card off the screen, and keeps its state for a version that mends it. */
  private clear(): void {
    const { view, instances } = this.session
    if (!view || this.stalls < MAX_STALLS) return
    instances.beginSwap({ ...view, tree: view.tree + 1 })
    this.render(undefined)
    instances.endSwap(true)
  }

  /** Renders a view. If a component's hooks have changed, it is given a new key and the view is rendered again. */
  private attempt(first: View): Failure | undefined {
    const { session } = this
    for (let view = first; ;) {
      const attempt: Attempt = { outdated: new Set() }
      Object.assign(session, { view, attempt })
      session.instances.beginSwap(view)
      try {
        this.render(view)
      } catch (error) {
        attempt.failure ??= { error }
      }
      session.attempt = undefined
      flushSync(() => session.instances.endSwap(!attempt.failure && attempt.outdated.size === 0))
      if (attempt.outdated.size === 0) return attempt.failure
      const generations = new Map(view.generations)
      for (const family of attempt.outdated) generations.set(family, (generations.get(family) ?? 0) + 1)
      view = { ...view, generations }
    }
  }
}

const elementOf = (root: unknown): React.ReactNode =>
  React.isValidElement(root) ? root : React.createElement(root as React.ComponentType)
