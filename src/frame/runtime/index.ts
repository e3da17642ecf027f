// Runs a card's programs, and keeps the newest that works on screen.
import * as React from 'react'
import { LIMITS } from '../../contract/limits.ts'
import type { Program, StateSnapshot } from '../../contract/program.ts'
import type { Fault, Phase, Position } from '../../contract/source.ts'
import { createClasses } from './components/classes.ts'
import { createContexts } from './components/contexts.ts'
import { h } from './components/elements.ts'
import { createFunctions } from './components/functions.ts'
import { hookAt } from './components/hooks.ts'
import { Instances, type Instance } from './components/Instances.ts'
import { Stage } from './components/Stage.ts'
import type { Session, View } from './components/View.ts'
import { CardError, messageOf } from './errors.ts'
import { createFields } from './fields.ts'
import { createGuard, Hang } from './guard.ts'
import { EvaluationError } from './modules/evaluate.ts'
import { Loader } from './modules/Loader.ts'
import { Scripts } from './modules/scripts.ts'
import type { Version } from './modules/Version.ts'
import { addStyle, owned } from './Owner.ts'

export interface RuntimeOptions {
  readonly container: HTMLElement
  /** Answers a bare import. Throws if it is unknown. */
  require(specifier: string): unknown
  readonly restored?: StateSnapshot
  onState(snapshot: StateSnapshot): void
  onCommit(): void
  /** Only for a complete card. Positions are in generated code: the compiler's `locate` maps them. */
  onFault(fault: Fault): void
  /** What an unfinished card threw. It is no fault, and only the checker's replay shows it. */
  onSetback?(message: string): void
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

/** The least time between two snapshots of state. */
export const STATE_DELAY_MS = 150
/** An unfinished card may loop only because its data is not all there. Trying it gets less time. */
const PARTIAL_LOOP_MS = LIMITS.loopMs / 2
/** The most faults that one version reports. */
const MAX_FAULTS = 20

const isRenderable = (root: unknown): boolean =>
  typeof root === 'function' || (typeof root === 'object' && root !== null && '$$typeof' in root)

export function createRuntime(options: RuntimeOptions): Runtime {
  let phase: Phase = 'streaming'
  let newest: Program | undefined
  /** The statement count of the prefix that last hung. It is not tried again until a statement has been added. */
  let hungAt: number | undefined
  /** A version whose root has changed, and which waits for the reader to finish composing. */
  let deferred: Version | undefined
  let stateTimer: ReturnType<typeof setTimeout> | undefined
  let savedAt = 0
  let savedNothing = !options.restored
  let disposed = false
  const reported = new Set<string>()

  const session: Session = {
    instances: new Instances(
      options.restored,
      () => (stateTimer ??= setTimeout(saveState, savedAt + STATE_DELAY_MS - performance.now())),
    ),
    ViewContext: React.createContext<View | undefined>(undefined),
    ParentContext: React.createContext<Instance | undefined>(undefined),
    view: undefined,
    trial: undefined,
    lastRendered: undefined,
    acts: 0,
    report: (kind, error) => report(kind, error, kind === 'render' ? session.lastRendered : undefined),
  }
  const functions = createFunctions(session)
  const classes = createClasses(session)
  const contexts = createContexts()
  const guard = createGuard(hang => {
    if (session.trial && newest && phase !== 'complete') hungAt = statementCount(newest)
    report('hang', hang)
  })
  const fields = createFields(options.container, () => deferred && present(deferred))
  const helpers = {
    h,
    Fragment: React.Fragment,
    nested: functions.nested,
    tick: guard.tick,
    owned,
    style: addStyle,
    meta: { env: {} },
    partial: true,
  }
  const loader = new Loader({
    scripts: new Scripts(),
    helpers,
    require: options.require,
    hook: hookAt,
    identity: (family, kind, definition) =>
      ({ function: functions, class: classes, context: contexts })[kind].identity(family, definition),
  })
  const stage = new Stage(options.container, session, {
    prepare(view) {
      helpers.partial = view.version.phase !== 'complete'
      contexts.show(view)
      classes.show(view)
    },
    beforeRender: isTrial => guard.reset(isTrial && phase === 'streaming' ? PARTIAL_LOOP_MS : LIMITS.loopMs),
    mayRetry: error => !(error instanceof Hang || error instanceof CardError || error instanceof ReferenceError),
  })
  function onAct(): void {
    session.acts++
    // State that was restored and has not found its component by now never will.
    if (phase === 'complete') session.instances.forgetUnclaimed()
  }
  for (const type of ['click', 'keydown']) options.container.addEventListener(type, onAct, true)

  function saveState(): void {
    stateTimer = undefined
    savedAt = performance.now()
    if (disposed) return
    options.onCommit()
    const snapshot = session.instances.snapshot()
    if (snapshot.instances.length > 0 || !savedNothing) options.onState(snapshot)
    savedNothing = snapshot.instances.length === 0
  }

  function report(given: Fault['kind'], thrown: unknown, fallback?: Position): void {
    if (disposed) return
    const error = thrown instanceof EvaluationError ? thrown.cause : thrown
    if (phase !== 'complete') {
      loader.sawRejection ||= given === 'rejection'
      return options.onSetback?.(messageOf(error))
    }
    const known = error instanceof CardError ? error : undefined
    const kind = error instanceof Hang ? 'hang' : (known?.kind ?? given)
    const statement = thrown instanceof EvaluationError ? { file: thrown.key, line: 1, column: 1 } : undefined
    const position = known?.position ?? loader.locate(String((error as Error | undefined)?.stack ?? '')) ?? statement ?? fallback
    const message = messageOf(error)
    const key = kind === 'hang' ? kind : message
    if (reported.has(key) || reported.size >= MAX_FAULTS) return
    reported.add(key)
    options.onFault(position ? { kind, message, position } : { kind, message })
  }

  function present(version: Version): boolean {
    const before = session.view
    const complete = version.phase === 'complete'
    const root = functions.unwrap(version.root, version)
    deferred = undefined
    if (!isRenderable(root)) {
      report(
        'link',
        new CardError('link', `The card's default export must be a component, but it is ${root === null ? root : typeof root}.`),
      )
    } else {
      // A new root mounts everything anew, and nothing can carry a composition over.
      const waits = before !== undefined && root !== before.root && fields.isComposing()
      const failure = fields.keep(() => stage.show(version, waits ? before.root : root), complete)
      if (waits) deferred = version
      if (failure) report('render', failure.error, failure.position)
    }
    const ok = session.view?.version === version
    // What a prefix evaluated is kept even if it could not be shown, so that the next one need not run it again.
    loader.keep(complete && !ok ? undefined : version, session.view?.version)
    if (ok && complete && before) session.instances.forgetUnclaimed()
    if (ok) options.onCommit()
    return ok
  }

  return {
    async run(program) {
      const load = loader.receive(program)
      newest = program
      phase = program.phase
      deferred = undefined
      reported.clear()
      if (phase === 'streaming' && hungAt === statementCount(program)) return { ok: false }
      // Programs that come together are evaluated once, as the last of them.
      await Promise.resolve()
      if (newest !== program || disposed) return { ok: false }
      let version: Version | undefined
      try {
        guard.pardon()
        guard.reset(phase === 'streaming' ? PARTIAL_LOOP_MS : LIMITS.loopMs)
        version = await load()
        if (newest === program && !disposed) return { ok: present(version) }
        loader.discard()
      } catch (error) {
        if (newest === program) report('module', error)
      } finally {
        if (session.view?.version.phase !== 'complete' || session.view.version !== version) guard.pardon()
        guard.reset()
      }
      return { ok: false }
    },
    report: (kind, error) => report(kind, error),
    react: React,
    dispose() {
      disposed = true
      stage.dispose()
      loader.keep()
      guard.dispose()
      fields.dispose()
      clearTimeout(stateTimer)
      for (const type of ['click', 'keydown']) options.container.removeEventListener(type, onAct, true)
    },
  }
}

const statementCount = (program: Program): number => program.modules.reduce((sum, module) => sum + module.units.length, 0)
