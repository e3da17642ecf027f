// React's hooks as the card's code gets them. Each is the real one, plus one rule: what the reader changed stays, and what
// was computed from source that has since changed is computed again.
import * as React from 'react'
import { isPlain } from '../data.ts'
import type { SiteRef } from '../modules/evaluate.ts'
import { effectHook } from './effects.ts'
import type { Heirloom, Slot } from './Instances.ts'
import { currentRender, type Call, type Hook } from './Render.ts'
import { useReducer, useState } from './state.ts'

class RefSlot implements Slot {
  /** What a render put in it, and the half-written data that this may have been made from. */
  private filled: { readonly value: unknown; readonly growing: string } | undefined

  constructor(
    readonly ref: React.RefObject<unknown>,
    private initial: unknown,
    private print: string,
    readonly travels: () => boolean,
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
  // One from an earlier frame has no declaration.
  const inherited = (heirloom?.declaration ?? print) === print ? (heirloom?.value as React.RefObject<unknown>) : undefined
  const slot = call.slot(() => new RefSlot(inherited ?? { current: initial }, initial, print, call.reach.travels))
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
