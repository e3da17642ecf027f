// Runs a card's programs, and keeps the newest that works on screen.
import * as React from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import type { Program, StateSnapshot } from '../../contract/program.ts'
import type { Fault } from '../../contract/source.ts'

export interface RuntimeOptions {
  readonly container: HTMLElement
  /** Answers a bare import. Throws if it is unknown. */
  require(specifier: string): unknown
  readonly restored?: StateSnapshot
  onState(snapshot: StateSnapshot): void
  onCommit(): void
  /** Positions are in generated code: the compiler's `locate` maps them. */
  onFault(fault: Fault): void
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

export function createRuntime(options: RuntimeOptions): Runtime {
  let ok = true
  const report = (kind: Fault['kind'], error: unknown): void => {
    ok = false
    options.onFault({ kind, message: String(error) })
  }
  const root = createRoot(options.container, { onUncaughtError: error => report('render', error) })
  return {
    async run(program) {
      ok = true
      try {
        const exports: { default?: React.ComponentType } = {}
        new Function('require', 'exports', program.modules[program.entry] ?? '')(options.require, exports)
        const Root = exports.default
        if (Root) flushSync(() => root.render(React.createElement(Root)))
        options.onCommit()
      } catch (error) {
        report('module', error)
      }
      return { ok }
    },
    report,
    react: React,
    dispose: () => root.unmount(),
  }
}
