// When a card's effects run. Besides React's own rule, an effect waits while something that it uses is still being written, and
// runs once more after the stream if a new version changed its code, its data or an element that it got from a ref.
import type { DependencyList, EffectCallback, RefObject, useEffect } from 'react'
import type { Phase } from '../../../contract/source.ts'
import { Owner } from '../Owner.ts'
import type { HookState, SavedValue } from './Instances.ts'
import type { Call } from './Render.ts'

export interface EffectRun {
  /** The same object for every run of one effect. */
  readonly effect: object
  readonly owner: Owner
  /** It runs because a version is being put on screen. Any other run follows from the reader, like a handler. */
  readonly isLoad: boolean
  /** A card that was loaded whole would not have made this run, so it must not overwrite what the reader changed. */
  readonly isRepeat: boolean
  /** Each of these takes back one change of state that it made. */
  readonly undo: Array<() => unknown>
  /** What it found in each ref that it read. */
  readonly reads: Map<RefObject<unknown>, unknown>
}

interface LastRun extends Omit<EffectRun, 'isLoad'> {
  readonly deps: DependencyList | undefined
  readonly signature: string
  readonly phase: Phase
}

class EffectState implements HookState {
  last: LastRun | undefined
  /** The only dependency that React sees. Replacing it makes React run the effect. */
  trigger = {}
  /** A new version has replaced an element that the effect drew on, or added one that it looked for. */
  hasNewElement = false

  /** In another frame the effect would start its call or timer again. The symbol cannot be copied, so no snapshot is taken. */
  save(): SavedValue | undefined {
    return this.last?.owner.startedWork ? { value: Symbol('work'), source: '' } : undefined
  }

  afterSwap(): boolean {
    const reads = [...(this.last?.reads ?? [])]
    return (this.hasNewElement ||= reads.some(([{ current }, found]) => current instanceof Node && current !== found))
  }

  dispose(): void {
    this.last?.owner.release()
  }
}

let running: EffectRun | undefined
export const runningEffect = (): EffectRun | undefined => running

const sameDeps = (a: DependencyList | undefined, b: DependencyList | undefined): boolean =>
  !!a && !!b && a.every((value, index) => index >= b.length || Object.is(value, b[index]))

function isStale({ last, hasNewElement }: EffectState, { signature, inputs, render }: Call): boolean {
  const { phase, retryEffects } = render.view.version
  if (!last || phase === 'streaming') return false
  // Nothing is reported while a card streams. An effect that failed then runs again, so that a real fault is seen.
  const mayHaveFailed = last.owner.failed || (retryEffects && !inputs.hasSideEffects)
  return hasNewElement || last.signature !== signature || (mayHaveFailed && last.phase !== 'complete' && phase === 'complete')
}

export function effectHook(useRealEffect: typeof useEffect): (call: Call, effect: EffectCallback, deps?: DependencyList) => void {
  return function useCardEffect(call, effect, deps) {
    const { session, view, instance, isSwap } = call.render
    const state = call.state(() => new EffectState())
    const { last } = state
    const stale = isStale(state, call)
    // `<p ref={setNode}>` hands the effect an element through state, which its code alone does not show.
    const awaitsMarkup = view.version.awaitsMarkup && deps?.some(value => value instanceof Node)
    const changed = !awaitsMarkup && (last ? !sameDeps(deps, last.deps) : !call.inputs.unsettled)
    const trigger = stale || changed ? {} : state.trigger

    // An effect that throws would make React unmount the card. The error is reported instead.
    function guarded<A>(run: LastRun, work: () => A): A | undefined {
      const outer = running
      running = { ...run, isLoad: session.attempt !== undefined }
      try {
        return run.owner.run(work)
      } catch (error) {
        session.report('effect', error)
        return undefined
      } finally {
        running = outer
      }
    }

    useRealEffect(() => {
      if (!last && !changed) return undefined
      const isRepeat = last ? stale && (!changed || isSwap) : instance.isRemount
      if (last && isRepeat) {
        last.owner.release()
        for (const undo of last.undo.toReversed()) undo()
      }
      const { signature } = call
      const { phase } = view.version
      const run: LastRun = { effect: state, owner: new Owner(), isRepeat, undo: [], reads: new Map(), deps, signature, phase }
      Object.assign(state, { last: run, trigger, hasNewElement: false })
      const cleanup = guarded(run, effect)
      return typeof cleanup === 'function' ? () => void guarded(run, cleanup) : undefined
      // oxlint-disable-next-line react/exhaustive-deps -- the trigger replaces the card's list
    }, [trigger])
  }
}
