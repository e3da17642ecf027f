// `useState` and `useReducer` as the card's code gets them: what was set stays, and an initial value follows its source.
import * as React from 'react'
import { grown } from '../data.ts'
import { runningEffect } from './effects.ts'
import type { HookState, SavedValue } from './Instances.ts'
import { restored, type Call } from './Render.ts'
import type { Session } from './Session.ts'

/** An action that sets a reducer's state. */
class Replace {
  constructor(readonly value: unknown) {}
}

interface Setters {
  readonly send: (action: unknown) => void
  readonly replace: (value: unknown) => void
  /** Whether an action gives a value that does not depend on the one before. */
  readonly replaces: (action: unknown) => boolean
}

const isEmpty = (value: unknown): boolean => value === '' || (Array.isArray(value) && value.length === 0)

class State implements HookState {
  setBy: SavedValue['setBy']
  value: unknown
  source = ''
  readsOutside = false
  /** Its initial value, while more of that may yet be written. */
  initial: { readonly value: unknown } | undefined
  /** The effect that set its present value outright, if one did. That effect may set it again when it is repeated. */
  private writer: object | undefined
  /**
   * A repeated effect called `setRows([])`. That is held back so that the reader's rows survive, and applied only if new rows are
   * set before the reader acts again: `setText(""); for await (piece of answer) setText(old => old + piece)`.
   */
  private heldReset: { readonly value: unknown; readonly inputCount: number } | undefined
  private next: State | undefined

  constructor(
    private readonly session: Session,
    private readonly setters: Setters,
  ) {}

  readonly dispatch = (action: unknown): void => {
    if (this.next) return this.next.dispatch(action)
    const { send, replace, replaces } = this.setters
    const { input, isRestoring } = this.session
    if (isRestoring && input.count === 0) return
    const run = runningEffect()
    const writer = replaces(action) ? run?.effect : undefined
    if (run?.isLoad && run.isRepeat && this.setBy === 'reader' && (!writer || writer !== this.writer)) {
      if (writer && isEmpty(action)) this.heldReset = { value: action, inputCount: input.count }
      return
    }
    if (this.heldReset?.inputCount === input.count) replace(this.heldReset.value)
    this.heldReset = undefined
    this.writer = writer
    const before = this.value
    if (run?.isLoad) run.undo.push(() => this.setBy === 'reader' || replace(before))
    this.setBy = run?.isLoad ? (this.setBy ?? 'effect') : 'reader'
    send(action)
  }

  save(): SavedValue {
    return { value: this.value, source: this.source, setBy: this.setBy }
  }

  restore({ value, source, setBy }: SavedValue): void {
    if (setBy !== 'reader' && (setBy || this.setBy || source !== this.source || this.readsOutside)) return
    this.setBy = setBy
    this.setters.replace(value)
  }

  forwardTo(next: HookState): void {
    this.next = next as State
  }
}

function useTracked(call: Call, held: unknown, initial: () => unknown, setters: Setters): unknown {
  const { render, inputs, signature } = call
  const state = call.state(() => {
    const setBy = restored(call)?.setBy
    return Object.assign(new State(render.session, setters), {
      setBy,
      value: held,
      initial: setBy === 'reader' ? undefined : { value: held },
    })
  })
  // When the signature changes, the state is updated during the render, so the update is dropped if the render is.
  const [seen, setSeen] = React.useState({ signature, initial: state.initial })
  const isSet = state.setBy === 'reader'
  const followsSource = !isSet || state.initial !== undefined
  let value = held
  if (seen.signature !== signature) {
    const next = followsSource ? { value: initial() } : undefined
    setSeen({ signature, initial: next })
    if (next) setters.replace((value = isSet ? grown(held, state.initial!.value, next.value) : next.value))
  }
  const mayGrow = render.view.version.phase === 'streaming' && followsSource
  const { source, readsOutside } = inputs
  render.onCommit.push(() => Object.assign(state, { value, source, readsOutside, initial: mayGrow ? seen.initial : undefined }))
  return [value, state.dispatch]
}

export function useState(call: Call, given: unknown): unknown {
  const initial = (): unknown => (typeof given === 'function' ? given() : given)
  const [held, send] = React.useState(() => (restored(call) ?? { value: initial() }).value)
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
  const [held, send] = React.useReducer(reduce, undefined, () => (restored(call) ?? { value: initial() }).value)
  return useTracked(call, held, initial, { send, replace: value => send(new Replace(value)), replaces: () => false })
}
