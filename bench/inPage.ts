// The script of the page in which compilers are timed.
import { transform } from '@babel/standalone'
import { createElement, type ReactNode } from 'react'
import * as React from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { generateElement } from 'react-runner'
import * as compile from './compile.ts'

/** Any name of any package is a component that shows its children, so that the baseline never fails for want of one. */
const Anything = ({ children }: { readonly children?: ReactNode }): ReactNode => children
const anyPackage = new Proxy({}, { get: () => Anything })
const packages = new Proxy(
  {},
  {
    has: () => true,
    get: (_, name) => (name === 'react' ? React : anyPackage),
    getOwnPropertyDescriptor: () => ({ configurable: true }),
  },
)

/** How many characters react-runner needs before it shows text. All of them, if it never does. */
function runnerFirstContent(text: string): number {
  for (let end = compile.CHUNK; end < text.length; end += compile.CHUNK) {
    const container = document.createElement('div')
    const root = createRoot(container, { onUncaughtError() {} })
    try {
      const element = generateElement({ code: text.slice(0, end), scope: { import: packages } })
      flushSync(() => root.render(createElement('div', null, element)))
      if (container.textContent.trim()) return end
    } catch {
      // Most prefixes do not parse.
    } finally {
      root.unmount()
    }
  }
  return text.length
}

const bench = { ...compile, runnerFirstContent, againstBabel: (text: string) => compile.againstBabel(text, transform) }
export type InPage = typeof bench
Object.assign(globalThis, { bench })
