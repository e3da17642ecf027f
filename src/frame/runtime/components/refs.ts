// `useRef` as the card's code gets it: what was assigned stays, and an initial value follows its source.
import * as React from 'react'
import { isPlain } from '../snapshot/values.ts'
import { runningEffect } from './effects.ts'
import type { HookState, SavedValue } from './Instances.ts'
import { restored, type Call } from './Render.ts'

/** A ref that tells a running effect what it read, and knows when an effect has put the id of its interval in it. */
function createRef(initial: unknown): React.RefObject<unknown> & { holdsInterval(): boolean } {
  let value = initial
  let holdsInterval = false
  const ref = {
    get current(): unknown {
      runningEffect()?.reads.set(ref, value)
      return value
    },
    set current(next: unknown) {
      value = next
      holdsInterval = runningEffect()?.owner.intervals.has(next) ?? false
    },
  }
  return Object.defineProperty(ref, 'holdsInterval', { value: () => holdsInterval }) as ReturnType<typeof createRef>
}

class RefState implements HookState {
  readonly ref: ReturnType<typeof createRef>
  /**
   * A saved flag is put back only after the mount effects, because it may be there to stop them:
   *   useEffect(() => { if (started.current) return; started.current = true; draw() }, [])
   */
  private savedFlag: boolean | undefined
  private signature: string
  private source = ''
  /** What a render put in it, and the half-written statement that the value may have been made from. */
  private filled: { readonly value: unknown; readonly from: string } | undefined

  constructor(
    call: Call,
    private initial: unknown,
  ) {
    const { session, instance, view } = call.render
    const saved = call.saved?.source === call.inputs.source ? restored(call) : undefined
    const isFlag = typeof saved?.value === 'boolean'
    const isTaken = saved && !isFlag && (session.isRestoring || (saved.value != null && isPlain(saved.value)))
    // Within one frame the old ref object itself is kept, since the old instance's timers may still write to it.
    const old = instance.predecessor?.hooks?.get(call.name) as RefState | undefined
    this.ref = (isTaken && old?.ref) || createRef(isTaken ? saved.value : initial)
    if (isTaken && !saved.setBy) this.initial = saved.value
    if (isFlag && view.version.phase !== 'streaming') this.savedFlag = saved.value as boolean
    this.signature = call.signature
  }

  /** Takes back a value that came from source which has changed since. */
  refresh({ signature, inputs: { openData, source }, render }: Call, initial: unknown): void {
    const { ref, filled } = this
    this.source = source
    if (this.signature !== signature) {
      if (Object.is(ref.current, this.initial)) ref.current = initial
      Object.assign(this, { initial, signature })
    }
    // `deck.current ??= ROWS.slice()` ran while ROWS was half written. Emptying the ref makes it run again.
    if (filled && filled.from !== openData && Object.is(ref.current, filled.value)) ref.current = initial
    const before = ref.current
    if (!openData && !filled) return
    render.onCommit.push(() => {
      if (!openData) this.filled = undefined
      else if (!Object.is(ref.current, before) && !(before instanceof Node)) this.filled = { value: ref.current, from: openData }
    })
  }

  /** An element or the id of an effect's interval is not saved: a new mount puts its own there. */
  save(): SavedValue | undefined {
    const { ref, initial, source } = this
    if (ref.current instanceof Node || ref.holdsInterval()) return undefined
    return { value: ref.current, source, setBy: Object.is(ref.current, initial) ? undefined : 'reader' }
  }

  restore({ value, source, setBy }: SavedValue): void {
    if (setBy && source === this.source && value != null && typeof value !== 'boolean' && isPlain(value)) this.ref.current = value
  }

  afterSwap(): boolean {
    const { savedFlag, ref } = this
    this.savedFlag = undefined
    if (savedFlag === undefined || ref.current === savedFlag) return false
    ref.current = savedFlag
    return true
  }
}

export function useRef(call: Call, initial: unknown): unknown {
  const state = call.state(() => new RefState(call, initial))
  state.refresh(call, initial)
  // It still takes a place in React's list, so that a hook under a condition fails as it would anywhere.
  return React.useState(state.ref)[0]
}
