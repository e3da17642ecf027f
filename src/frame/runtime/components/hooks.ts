// React's hooks as the card's code gets them. Each is the real one, plus one rule: what the reader changed stays, and what
// was computed from source that has since changed is computed again.
import * as React from 'react'
import { isPlain } from '../data.ts'
import type { SiteRef } from '../modules/evaluate.ts'
import { effectHook, runningEffect } from './effects.ts'
import type { Heirloom, Slot } from './Instances.ts'
import { currentRender, type Call, type Hook } from './Render.ts'

/** An action that sets a reducer's state. */
class Replace {
  constructor(readonly value: unknown) {}
}

class StateSlot implements Slot {
  readonly isState = true
  /** Set by anything but an effect that ran as the card loaded. */
  touched = false
  value: unknown
  declaration = ''
  send: (action: unknown) => void = () => {}
  replace: (value: unknown) => void = () => {}
  private successor: StateSlot | undefined

  readonly dispatch = (action: unknown): void => {
    if (this.successor) return this.successor.dispatch(action)
    const effect = runningEffect()
    if (effect?.isRepeat && this.touched) return
    if (!effect) this.touched = true
    else {
      const before = this.value
      effect.undo.push(() => this.touched || this.replace(before))
    }
    this.send(action)
  }

  bequeath(): Heirloom | undefined {
    if (!this.touched) return undefined
    return { value: this.value, declaration: this.declaration }
  }

  inherit({ value }: Heirloom): void {
    this.touched = true
    this.replace(value)
  }

  succeededBy(slot: Slot): void {
    this.successor = slot as StateSlot
  }
}

function heirloomOf({ heirloom, render, reach }: Call): Heirloom | undefined {
  const isRedeclared = heirloom?.declaration !== undefined && heirloom.declaration !== reach.print
  return render.view.carries === 'unchanged' && isRedeclared ? undefined : heirloom
}

function trackState(call: Call, held: unknown, initial: () => unknown, wiring: Pick<StateSlot, 'send' | 'replace'>): unknown {
  const slot = call.slot(() => Object.assign(new StateSlot(), wiring, { touched: heirloomOf(call) !== undefined, value: held }))
  // These updates are made while rendering, so they are dropped with a render that is not committed.
  const [print, setPrint] = React.useState(call.print)
  let value = held
  if (print !== call.print) {
    setPrint(call.print)
    if (!slot.touched) slot.replace((value = initial()))
  }
  call.render.onCommit.push(() => Object.assign(slot, { value, declaration: call.reach.print }))
  return [value, slot.dispatch]
}

function useState(call: Call, given: unknown): unknown {
  const initial = (): unknown => (typeof given === 'function' ? given() : given)
  const [held, send] = React.useState(() => (heirloomOf(call) ?? { value: initial() }).value)
  return trackState(call, held, initial, { send, replace: value => send(() => value) })
}

function useReducer(
  call: Call,
  reducer: React.Reducer<unknown, unknown>,
  given: unknown,
  init?: (given: unknown) => unknown,
): unknown {
  const initial = (): unknown => (init ? init(given) : given)
  const reduce = (state: unknown, action: unknown): unknown => (action instanceof Replace ? action.value : reducer(state, action))
  const [held, send] = React.useReducer(reduce, undefined, () => (heirloomOf(call) ?? { value: initial() }).value)
  return trackState(call, held, initial, { send, replace: value => send(new Replace(value)) })
}

class RefSlot implements Slot {
  /** What a render put in it, and the half-written data that this may have been made from. */
  private filled: { readonly value: unknown; readonly growing: string } | undefined

  constructor(
    readonly ref: React.RefObject<unknown>,
    private initial: unknown,
    private print: string,
  ) {}

  /** Takes back what came from source that has changed since. */
  refresh({ print, reach: { growing }, render }: Call, initial: unknown): void {
    const { ref, filled } = this
    if (this.print !== print) {
      if (Object.is(ref.current, this.initial)) ref.current = initial
      Object.assign(this, { initial, print })
    }
    if (filled && filled.growing !== growing && Object.is(ref.current, filled.value)) ref.current = initial
    const before = ref.current
    if (!growing && !filled) return
    render.onCommit.push(() => {
      if (!growing) this.filled = undefined
      else if (!Object.is(ref.current, before) && !(before instanceof Node)) this.filled = { value: ref.current, growing }
    })
  }

  // Elements and instances belong to their own mount. So does a flag, such as "has run" or "is mounted".
  bequeath(): Heirloom | undefined {
    const { current } = this.ref
    const isData = current !== null && current !== undefined && typeof current !== 'boolean' && isPlain(current)
    return isData ? { value: this.ref, declaration: this.print } : undefined
  }
}

function useRef(call: Call, initial: unknown): unknown {
  const { heirloom, print } = call
  // The ref itself is handed on: the old instance's cleanups have yet to run, and its timers may go on.
  const inherited = heirloom?.declaration === print ? (heirloom.value as React.RefObject<unknown>) : undefined
  const slot = call.slot(() => new RefSlot(inherited ?? { current: initial }, initial, print))
  slot.refresh(call, initial)
  // It takes a place in React's list, so that a hook under a condition fails as it would anywhere.
  return React.useState(slot.ref)[0]
}

const withPrint = ({ print }: Call, deps: React.DependencyList | undefined): React.DependencyList => (deps && [print, ...deps])!

/* oxlint-disable react/exhaustive-deps -- the lists are the card's */
const OURS = new Map<unknown, (call: Call, ...args: never[]) => unknown>([
  [React.useState, useState],
  [React.useReducer, useReducer],
  [React.useRef, useRef],
  [React.useMemo, (call, make, deps) => React.useMemo(make, withPrint(call, deps))],
  [React.useCallback, (call, callback, deps) => React.useCallback(callback, withPrint(call, deps))],
  [React.useImperativeHandle, (call, ref, make, deps) => React.useImperativeHandle(ref, make, withPrint(call, deps))],
  [React.useEffect, effectHook(React.useEffect)],
  [React.useLayoutEffect, effectHook(React.useLayoutEffect)],
  [React.useInsertionEffect, effectHook(React.useInsertionEffect)],
])

/** What the card calls in place of `hook` at one site. Outside a component that we know, that is the hook itself. */
export function hookAt(hook: unknown, site: SiteRef): unknown {
  const render = currentRender()
  if (!render || typeof hook !== 'function') return hook
  return (...args: never[]) => render.call(hook as Hook, OURS.get(hook), site, args)
}
