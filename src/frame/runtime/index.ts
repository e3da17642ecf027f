// Runs a card's programs, and keeps the newest one that works on screen.
import * as React from 'react'
import { LIMITS } from '../../contract/limits.ts'
import type { Program } from '../../contract/program.ts'
import type { Fault } from '../../contract/source.ts'
import { createClasses } from './components/classes.ts'
import { createContexts } from './components/contexts.ts'
import { h } from './components/elements.ts'
import { createFunctions } from './components/functions.ts'
import { createHooks } from './components/hooks.ts'
import { Instances, type Instance } from './components/Instances.ts'
import { Renderer } from './components/Renderer.ts'
import type { Failure, Session, View } from './components/Session.ts'
import { CardError } from './errors.ts'
import { Faults, type FaultOptions } from './faults.ts'
import { createFields } from './fields.ts'
import { createGuard } from './guard.ts'
import { Input } from './input.ts'
import { createWithLocation } from './location.ts'
import { Loader } from './modules/Loader.ts'
import { Scripts } from './modules/scripts.ts'
import type { Version } from './modules/Version.ts'
import { addStyle, owned } from './Owner.ts'
import { Snapshots, type SnapshotOptions } from './snapshot/index.ts'

export interface RuntimeOptions extends FaultOptions, SnapshotOptions {
  /** Answers a bare import. Throws if it is unknown. */
  require(specifier: string): unknown
  /** Whether calling that import changes something outside the card. */
  hasEffects(specifier: string, name: string): boolean
  /** What the card's code gets for `location`, if not the browser's. */
  readonly location?: Location
}

export interface Runtime {
  /** Resolves after the commit. `ok`: this program is what is on screen. */
  run(program: Program): Promise<{ ok: boolean }>
  /** Takes an error that reached the window. */
  report(kind: Fault['kind'], error: unknown): void
  /** What cards, and the libraries that they use, get for "react". */
  readonly react: typeof React
  dispose(): void
}

/** An unfinished card may loop only because its data is not all there, so it gets less time. */
const PARTIAL_LOOP_MS = LIMITS.loopMs / 2

const isRenderable = (root: unknown): boolean =>
  typeof root === 'function' || (typeof root === 'object' && root !== null && '$$typeof' in root)

const statementCount = (program: Program): number => program.modules.reduce((sum, module) => sum + module.units.length, 0)

export function createRuntime(options: RuntimeOptions): Runtime {
  const { container, location = window.location } = options
  /** Undefined before the first program, and once the runtime is disposed. */
  let newest: Program | undefined
  /** The statement count of the prefix that last hung. It is not tried again until a statement has been added. */
  let hungAt: number | undefined
  /** A version with a new root, held back until the reader has finished composing with an input method. */
  let deferred: Version | undefined

  const session: Session = {
    instances: new Instances(() => snapshots.schedule(true)),
    input: new Input(container, () => {
      // A component that has not come back by the time that the reader acts is gone, and so is its state.
      if (newest?.phase === 'complete') session.instances.expect([])
      snapshots.schedule()
    }),
    ViewContext: React.createContext<View | undefined>(undefined),
    ParentContext: React.createContext<Instance | undefined>(undefined),
    isRestoring: false,
    report: (kind, error) => newest && faults.report(kind, error, kind === 'render' ? session.lastRendered : undefined),
  }
  const snapshots = new Snapshots(options, session)
  const proxies = { function: createFunctions(session), class: createClasses(session), context: createContexts() }
  const fields = createFields(container, () => deferred && present(deferred))
  const guard = createGuard(hang => {
    if (session.attempt && newest && newest.phase !== 'complete') hungAt = statementCount(newest)
    session.report('hang', hang)
  })
  const loopLimit = (): number => (newest?.phase === 'streaming' ? PARTIAL_LOOP_MS : LIMITS.loopMs)
  const helpers = {
    h,
    Fragment: React.Fragment,
    nested: proxies.function.nested,
    tick: guard.tick,
    owned,
    location,
    withLocation: createWithLocation(location),
    style: addStyle,
    meta: { env: {} },
    partial: true,
  }
  const loader = new Loader(snapshots.pending?.families, {
    scripts: new Scripts(),
    helpers,
    require: options.require,
    hasEffects: options.hasEffects,
    hook: createHooks(session),
    proxy: (family, kind, definition) => proxies[kind].proxy(family, definition),
  })
  const faults = new Faults(options, loader)
  const renderer = new Renderer(container, session, view => {
    helpers.partial = view.version.phase !== 'complete'
    guard.reset(session.attempt ? loopLimit() : LIMITS.loopMs)
    proxies.context.show(view)
    proxies.class.show(view)
  })

  function show(version: Version): Failure | undefined {
    const before = session.view
    const root = proxies.function.unwrap(version.root, version)
    if (!isRenderable(root)) {
      const found = root === null ? root : typeof root
      return { error: new CardError('link', `The card's default export must be a component, but it is ${found}.`) }
    }
    // A new root mounts everything anew, which would end a composition.
    const waits = before !== undefined && root !== before.root && fields.isComposing()
    deferred = waits ? version : undefined
    return fields.keep(() => renderer.show(version, waits ? before.root : root), version.phase === 'complete')
  }

  function present(version: Version, isRestored = false): boolean {
    const failure = isRestored ? undefined : show(version)
    const complete = version.phase === 'complete'
    if (failure) faults.report('render', failure.error, failure.position)
    // What a prefix evaluated is kept even if it could not be shown, so that the next prefix need not run it again.
    loader.keep(complete && failure ? undefined : version, session.view?.version)
    if (failure) return false
    if (complete) {
      session.instances.expect([])
      loader.lastComplete = version.families
    }
    snapshots.shown(isRestored)
    options.onCommit()
    return true
  }

  /**
   * A rewrite shows half-written components, which unmounts what they do not render yet. It waits for its end if that would take
   * away the field that the reader is typing in or a library's state, or if a snapshot is still to be restored.
   */
  const holdsRewrite = (): boolean =>
    loader.lastComplete !== undefined && (fields.isTyping() || session.input.hasForeignState || snapshots.pending !== undefined)

  return {
    async run(program) {
      const load = loader.receive(program)
      newest = program
      deferred = undefined
      faults.startProgram(program.phase === 'complete')
      if (program.phase === 'streaming' && (hungAt === statementCount(program) || holdsRewrite())) return { ok: false }
      // Of programs that arrive together, only the last is evaluated.
      await Promise.resolve()
      if (newest !== program) return { ok: false }
      let ok = false
      try {
        guard.restoreLimit()
        guard.reset(loopLimit())
        let version = await load()
        const tries = newest === program && snapshots.pending
        const outcome = tries && snapshots.restore(version, renderer, () => !show(version))
        if (outcome === 'spoiled') {
          loader.keep()
          version = await load()
        }
        if (newest === program) ok = present(version, outcome === 'whole')
        else loader.discard()
      } catch (error) {
        if (newest === program) faults.report('module', error)
      }
      if (!ok || program.phase !== 'complete') guard.restoreLimit()
      guard.reset()
      return { ok }
    },
    report: (kind, error) => newest && faults.report(kind, error),
    react: session.input.react,
    dispose() {
      newest = undefined
      for (const part of [renderer, guard, fields, session.input]) part.dispose()
      loader.keep()
      snapshots.dispose()
    },
  }
}
