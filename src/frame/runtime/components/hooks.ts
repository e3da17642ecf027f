// React's hooks as the card's code gets them. Each is the real one plus one rule: what the reader changed stays, and what was
// computed from source that has since changed is computed again.
import * as React from 'react'
import type { Environment } from '../modules/evaluate.ts'
import { fingerprint, isPlain } from '../snapshot/values.ts'
import { effectHook } from './effects.ts'
import type { HookState } from './Instances.ts'
import { useRef } from './refs.ts'
import { currentRender, restored, type Call, type Hook, type OurHook } from './Render.ts'
import type { Session } from './Session.ts'
import { useReducer, useState } from './state.ts'

type Deps = React.DependencyList | undefined

const withSignature = ({ signature }: Call, deps: Deps): React.DependencyList => (deps && [signature, ...deps])!

/* oxlint-disable react/exhaustive-deps, react/use-memo -- the lists are the card's */

/** A memo is saved like state, since it may not come out the same twice: `useMemo(() => shuffle(CARDS), [round])`. */
function useMemo(call: Call, make: () => unknown, deps: Deps): unknown {
  const state = call.state<HookState>(() => ({}))
  const source = (): string => call.inputs.source + fingerprint(deps).hash
  const value = React.useMemo(
    () => {
      const saved = call.saved && restored(call, source())
      return saved && (call.render.session.isRestoring || isPlain(saved.value)) ? saved.value : make()
    },
    withSignature(call, deps),
  )
  call.render.onCommit.push(() => (state.save = () => (typeof value === 'function' ? undefined : { value, source: source() })))
  return value
}

/** Its state is React's alone, so it cannot be restored once an action has run. */
function useActionState(call: Call, ...args: Parameters<typeof React.useActionState>): unknown {
  const result = React.useActionState(...args)
  const { first } = call.state(() => ({ first: result[0] }) as HookState & { first: unknown })
  call.render.session.input.hasForeignState ||= !Object.is(result[0], first)
  return result
}

export function createHooks({ input }: Session): Environment['hook'] {
  const ours = new Map<unknown, OurHook>([
    [React.useState, useState],
    [input.react.useState, useState],
    [React.useReducer, useReducer],
    [input.react.useReducer, useReducer],
    [React.useRef, useRef],
    [React.useMemo, useMemo],
    [React.useActionState, useActionState as OurHook],
    [React.useCallback, (call, callback, deps) => React.useCallback(callback, withSignature(call, deps))],
    [React.useImperativeHandle, (call, ref, make, deps) => React.useImperativeHandle(ref, make, withSignature(call, deps))],
    [React.useEffect, effectHook(React.useEffect)],
    [React.useLayoutEffect, effectHook(React.useLayoutEffect)],
    [React.useInsertionEffect, effectHook(React.useInsertionEffect)],
  ])
  return (given, site, receiver) => {
    if (typeof given !== 'function') return given
    const hook = given.bind(receiver) as Hook
    const render = currentRender()
    if (render) return (...args: never[]) => render.call(hook, ours.get(given), site, args)
    // A component with no proxy, such as a field of an object, gets React's own hooks, whose state nothing here can save.
    input.hasForeignState ||= ours.has(given)
    return hook
  }
}
