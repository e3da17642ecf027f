// When a card's effects run. Besides React's own rule: an effect waits while something that it uses is still being written, and
// runs once more, after the stream, if its source or its data changed under it.
import type { DependencyList, EffectCallback, useEffect } from 'react'
import { Owner } from '../Owner.ts'
import type { Slot } from './Instances.ts'
import type { Call } from './Render.ts'
import type { View } from './View.ts'

export interface EffectRun {
  /** The same for every run of one effect. */
  readonly effect: object
  /** It runs because a version is being put on screen. Any other run follows from the reader, like a handler. */
  readonly isLoad: boolean
  /** A card that was loaded whole would not have made this run. It must not overwrite what the reader changed. */
  readonly isRepeat: boolean
  /** Takes back the state that it set. */
  readonly undo: Array<() => unknown>
}

interface LastRun extends Omit<EffectRun, 'isLoad'> {
  readonly deps: DependencyList | undefined
  readonly print: string
  readonly owner: Owner
  readonly phase: View['version']['phase']
}

class EffectSlot implements Slot {
  last: LastRun | undefined
  /** The one dependency that React sees. A new one makes it run the effect. */
  trigger = {}

  abandon(): void {
    this.last?.owner.release()
  }
}

let running: EffectRun | undefined
export const runningEffect = (): EffectRun | undefined => running

const sameDeps = (a: DependencyList | undefined, b: DependencyList | undefined): boolean =>
  !!a && !!b && a.every((value, index) => index >= b.length || Object.is(value, b[index]))

function isStale(last: LastRun, { print, reach, render }: Call): boolean {
  const { phase, retryEffects } = render.view.version
  if (phase === 'streaming') return false
  // A failure that went unreported must happen again, if it is real.
  const mayHaveFailed = last.owner.failed || (retryEffects && !reach.callsOut)
  return last.print !== print || (mayHaveFailed && last.phase !== 'complete' && phase === 'complete')
}

export function effectHook(useRealEffect: typeof useEffect): (call: Call, effect: EffectCallback, deps?: DependencyList) => void {
  return function useCardEffect(call, effect, deps) {
    const { session, view, instance } = call.render
    const slot = call.slot(() => new EffectSlot())
    const { last } = slot
    const stale = last !== undefined && isStale(last, call)
    const changed = last ? !sameDeps(deps, last.deps) : !call.reach.unsettled
    const trigger = stale || changed ? {} : slot.trigger

    // An effect that throws would take the card off the screen. It is reported in its place.
    function guarded<A>(run: LastRun, work: () => A): A | undefined {
      const outer = running
      running = { ...run, isLoad: session.trial !== undefined }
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
      const isRepeat = last ? stale && (!changed || call.render.isSwap) : instance.isHeir
      if (last && isRepeat) {
        last.owner.release()
        for (const undo of last.undo.toReversed()) undo()
      }
      const run: LastRun = {
        effect: slot,
        isRepeat,
        undo: [],
        deps,
        print: call.print,
        owner: new Owner(),
        phase: view.version.phase,
      }
      Object.assign(slot, { last: run, trigger })
      const cleanup = guarded(run, effect)
      return typeof cleanup === 'function' ? () => void guarded(run, cleanup) : undefined
      // oxlint-disable-next-line react/exhaustive-deps -- the trigger stands for the card's list
    }, [trigger])
  }
}
