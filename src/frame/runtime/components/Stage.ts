// Puts versions on screen. A render that throws is never committed: the root suspends instead, which makes React drop the render
// and leave the picture, and all its state, as it was.
import * as React from 'react'
import { flushSync } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import type { Version } from '../modules/Version.ts'
import type { Session, Trial, View } from './View.ts'

// oxlint-disable-next-line unicorn/no-thenable -- React suspends on any thenable; a promise would keep every listener it was given
const NEVER = { then(): void {} }

function Stall(): never {
  throw NEVER
}

/** After this many renders have thrown, a timer is at work, and its updates would pile up behind the stalled one. */
const MAX_STALLS = 100

export interface StageOptions {
  /** Makes what is shared between versions, classes and contexts, be that of a view. */
  prepare(view: View): void
  /** Called before each try, and before the view that stays is rendered again. */
  beforeRender(isTrial: boolean): void
  /** Whether trying with less state could help. */
  mayRetry(error: unknown): boolean
}

export class Stage {
  private readonly root: Root
  private readonly boundary = React.createRef<React.Component>()
  private stalls = 0
  private readonly render: (view: View | undefined) => void

  constructor(
    container: HTMLElement,
    private readonly session: Session,
    private readonly options: StageOptions,
  ) {
    const onStall = (error: unknown): void => {
      session.report('render', error)
      if (++this.stalls === MAX_STALLS && session.view?.version.phase !== 'streaming') setTimeout(() => this.clear())
    }

    class Boundary extends React.Component<React.PropsWithChildren, { failed: boolean }> {
      override state = { failed: false }

      static getDerivedStateFromError(error: unknown): { failed: boolean } {
        if (session.trial) session.trial.failure ??= { error, position: session.lastRendered }
        else onStall(error)
        return { failed: true }
      }

      override render(): React.ReactNode {
        return this.state.failed ? React.createElement(Stall) : React.createElement(React.Suspense, null, this.props.children)
      }
    }

    // It comes last and outside everything, so it can drop a render whose error the card's own boundary has caught.
    const Gate = (): React.ReactNode =>
      session.trial?.failure || session.trial?.outdated.size ? React.createElement(Stall) : null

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
        if (view) options.prepare(view)
        this.root.render(React.createElement(session.ViewContext, { value: view }, guarded, React.createElement(Gate)))
      })
    }
    this.render(undefined)
  }

  /** Answers with the failure if the version could not be shown. Then the view before it stays. */
  show(version: Version, root: unknown): Trial['failure'] {
    const before = this.session.view
    const tree = before?.tree ?? 0
    this.stalls = 0
    const inPlace: View = {
      version,
      root,
      tree: root === before?.root ? tree : tree + 1,
      generations: before?.generations ?? new Map(),
      carries: 'all',
    }
    let failure = this.attempt(inPlace)
    if (!failure) return undefined
    // The state may be what fails: it was made by other code. An update that was left pending goes first, then state whose
    // declaration has changed. State that was only restored may all go.
    const fallbacks: Array<View['carries']> = before ? ['all', 'unchanged'] : ['all', 'none']
    for (const carries of version.phase === 'complete' && this.options.mayRetry(failure.error) ? fallbacks : []) {
      const next = this.attempt({ ...inPlace, tree: tree + 1, carries })
      if (!next) return undefined
      if (carries === 'all') failure = next
    }
    this.session.view = before
    this.options.beforeRender(false)
    this.render(before)
    return failure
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

  private attempt(first: View): Trial['failure'] {
    const { session } = this
    for (let view = first; ;) {
      const trial: Trial = { outdated: new Set() }
      Object.assign(session, { view, trial })
      session.instances.beginSwap(view)
      this.options.beforeRender(true)
      try {
        this.render(view)
      } catch (error) {
        trial.failure ??= { error, position: undefined }
      }
      session.trial = undefined
      flushSync(() => session.instances.endSwap(!trial.failure && trial.outdated.size === 0))
      if (trial.outdated.size === 0) return trial.failure
      const generations = new Map(view.generations)
      for (const family of trial.outdated) generations.set(family, (generations.get(family) ?? 0) + 1)
      view = { ...view, generations }
    }
  }
}

const elementOf = (root: unknown): React.ReactNode =>
  React.isValidElement(root) ? root : React.createElement(root as React.ComponentType)
