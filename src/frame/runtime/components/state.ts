// `useState` and `useReducer` as the card's code gets them: what was set stays, and an initial value follows its source.
import * as React from 'react'
import { grown } from '../data.ts'
import type { Reach } from '../modules/Version.ts'
import { runningEffect } from './effects.ts'
import type { Heirloom, Slot } from './Instances.ts'
import type { Call } from './Render.ts'
import type { Session } from './View.ts'

/** An action that sets a reducer's state. */
class Replace {
  constructor(readonly value: unknown) {}
}

interface Wiring {
  readonly send: (action: unknown) => void
  readonly replace: (value: unknown) => void
  /** Whether an action gives a value that does not depend on the one before. */
  readonly replaces: (action: unknown) => boolean
}

const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0)

class StateSlot implements Slot {
  /** Set by anything but an effect that ran as the card loaded. */
  touched = false
  value: unknown
  reach: Reach | undefined
  /** Its initial value, while more of that may yet be written. */
  seed: { readonly value: unknown } | undefined
  /** The effect that gave it its value. */
  private writer: object | undefined
  /** A repeated effect would have emptied it. That is done if the effect goes on to fill it, before the reader acts. */
  private emptied: { readonly value: unknown; readonly acts: number } | undefined
  private successor: StateSlot | undefined

  constructor(
    private readonly session: Session,
    private readonly wiring: Wiring,
  ) {}

  readonly dispatch = (action: unknown): void => {
    if (this.successor) return this.successor.dispatch(action)
    const { send, replace, replaces } = this.wiring
    const { acts } = this.session
    const run = runningEffect()
    const writer = replaces(action) ? run?.effect : undefined
    if (run?.isLoad && run.isRepeat && this.touched && (!writer || writer !== this.writer)) {
      if (writer && isEmpty(action)) this.emptied = { value: action, acts }
      return
    }
    if (this.emptied?.acts === acts) replace(this.emptied.value)
    this.emptied = undefined
    this.writer = writer
    const before = this.value
    if (run?.isLoad) run.undo.push(() => this.touched || replace(before))
    else this.touched = true
    send(action)
  }

  travels(): boolean {
    return this.reach?.travels() ?? true
  }

  bequeath(): Heirloom | undefined {
    return this.touched ? { value: this.value, declaration: this.reach?.print ?? '' } : undefined
  }

  inherit({ value }: Heirloom): void {
    this.touched = true
    this.wiring.replace(value)
  }

  succeededBy(slot: Slot): void {
    this.successor = slot as StateSlot
  }
}

function heirloomOf({ heirloom, render, reach }: Call): Heirloom | undefined {
  const isRedeclared = heirloom?.declaration !== undefined && heirloom.declaration !== reach.print
  return render.view.carries === 'unchanged' && isRedeclared ? undefined : heirloom
}

function useTracked(call: Call, held: unknown, initial: () => unknown, wiring: Wiring): unknown {
  const { render, reach } = call
  const slot = call.slot(() => {
    const touched = heirloomOf(call) !== undefined
    const seed = touched ? undefined : { value: held }
    return Object.assign(new StateSlot(render.session, wiring), { touched, value: held, seed })
  })
  // These updates are made while rendering, so they are dropped with a render that is not committed.
  const [taken, setTaken] = React.useState({ print: call.print, seed: slot.seed })
  const followsSource = !slot.touched || slot.seed !== undefined
  let value = held
  if (taken.print !== call.print) {
    const seed = followsSource ? { value: initial() } : undefined
    setTaken({ print: call.print, seed })
    if (seed) wiring.replace((value = slot.touched ? grown(held, slot.seed!.value, seed.value) : seed.value))
  }
  const mayGrow = render.view.version.phase === 'streaming' && followsSource
  render.onCommit.push(() => Object.assign(slot, { value, reach, seed: mayGrow ? taken.seed : undefined }))
  return [value, slot.dispatch]
}

export function useState(call: Call, given: unknown): unknown {
  const initial = (): unknown => (typeof given === 'function' ? given() : given)
  const [held, send] = React.useState(() => (heirloomOf(call) ?? { value: initial() }).value)
  return useTracked(call, held, initial, {
    send,
    replace: value => send(() => value),
    replaces: action => typeof action !== 'function',
  })
}

export function useReducer(
  call: Call,
  reducer: React.Reducer<unknown, unknown>,
  given: unknown,
  init?: (given: unknown) => unknown,
): unknown {
  const initial = (): unknown => (init ? init(given) : given)
  const reduce = (state: unknown, action: unknown): unknown => (action instanceof Replace ? action.value : reducer(state, action))
  const [held, send] = React.useReducer(reduce, undefined, () => (heirloomOf(call) ?? { value: initial() }).value)
  return useTracked(call, held, initial, { send, replace: value => send(new Replace(value)), replaces: () => false })
}
