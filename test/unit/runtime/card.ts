// A compiler and a runtime, joined as a frame joins them, in happy-dom.
import './production.ts'
import type * as React from 'react'
import * as ReactDom from 'react-dom'
import { onTestFinished, vi } from 'vitest'
import { specifierOf, writesOf } from '../../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../../src/capabilities/index.ts'
import { createCompiler } from '../../../src/compiler/index.ts'
import type { StateSnapshot } from '../../../src/contract/program.ts'
import { inlineSource, type CardSource, type Fault, type Phase } from '../../../src/contract/source.ts'
import { createRuntime } from '../../../src/frame/runtime/index.ts'
import { SNAPSHOT_DELAY_MS } from '../../../src/frame/runtime/snapshot/index.ts'

/** Marks where a test stops a stream. */
export const PAUSE = '/*pause*/'

const sleep = (ms: number) => new Promise(resolve => setTimeout(resolve, ms))

export const settle = async () => {
  for (let turn = 0; turn < 3; turn++) await new Promise(resolve => setImmediate(resolve))
}

interface Options {
  restored?: StateSnapshot
  packages?: Record<string, unknown>
  /** Packages that use React. Like real ones, they get the runtime's. */
  libraries?: (react: typeof React) => Record<string, unknown>
  isCalling?: () => boolean
}

export function openCard({ restored, packages = {}, libraries, isCalling = () => false }: Options = {}) {
  const container = document.body.appendChild(document.createElement('div'))
  const compiler = createCompiler()
  const faults: Fault[] = []
  let snapshot = restored
  let startedFresh = false
  /** What cards record with `import { log } from "probe"`. */
  const log: unknown[] = []
  const modules: Record<string, unknown> = {
    'react-dom': ReactDom,
    probe: { log: (entry: unknown) => void log.push(entry) },
    ...packages,
  }
  const runtime = createRuntime({
    container,
    restored,
    hasEffects: (specifier, name) =>
      BUILT_IN_CAPABILITIES.some(each => specifierOf(each) === specifier && writesOf(each).includes(name)),
    require(specifier) {
      if (specifier in modules) return modules[specifier]
      throw new Error(`Unknown module "${specifier}"`)
    },
    isCalling,
    onSnapshot: next => (snapshot = structuredClone(next)),
    onStartedFresh: () => (startedFresh = true),
    onCommit() {},
    onFault: fault => faults.push({ ...fault, position: fault.position && compiler.locate(fault.position) }),
  })
  Object.assign(modules, { react: runtime.react }, libraries?.(runtime.react))
  let closed = false
  function close() {
    if (!closed) runtime.dispose()
    closed = true
    container.remove()
  }
  onTestFinished(close)

  async function update(source: CardSource) {
    const { program, fault } = compiler.update(source)
    if (fault) faults.push(fault)
    const result = program && (await runtime.run(structuredClone(program)))
    if (program) await settle()
    return result?.ok
  }
  const show = (text: string, phase: Phase = 'complete') => update(inlineSource(text, phase))

  /** Streams up to each pause in turn, runs the step for it, and completes the card. */
  async function stream(marked: string, ...steps: Array<() => unknown>) {
    const parts = marked.split(PAUSE)
    let text = ''
    for (const [index, part] of parts.entries()) {
      for (let at = 0; at < part.length; at += 5) await show((text += part.slice(at, at + 5)), 'streaming')
      await steps[index]?.()
    }
    return show(text)
  }

  const find = <A extends HTMLElement>(selector: string, index = 0) => container.querySelectorAll<A>(selector)[index]!
  async function click(selector = 'button', index = 0) {
    find(selector, index).click()
    await settle()
  }
  /** Goes round React's own record of the value, as the browser does. */
  async function type(text: string, selector = 'input') {
    const field = find<HTMLInputElement>(selector)
    Reflect.set(Object.getPrototypeOf(field), 'value', text, field)
    field.dispatchEvent(new Event('input', { bubbles: true }))
    await settle()
  }
  const files = (all: Record<string, string>, phase: Phase = 'complete', writing?: string) =>
    update({ entry: 'app.ui4a.tsx', files: all, phase, writing })

  return {
    container,
    runtime,
    faults,
    startedFresh: () => startedFresh,
    type,
    log,
    show,
    files,
    stream,
    find,
    click,
    close,
    /** Ends the frame, and gives its last snapshot. One that is due has a shorter timer than this, so it comes first. */
    async leave() {
      await (vi.isFakeTimers() ? vi.advanceTimersByTimeAsync : sleep)(SNAPSHOT_DELAY_MS + 5)
      close()
      return snapshot
    },
    text: () => container.textContent,
  }
}

export const COUNTER = `function Counter() {
  const [n, setN] = useState(0)
  return <button onClick={() => setN(n + 1)}>n{n}</button>
}
`
