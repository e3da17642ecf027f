// What compiling a stream costs, each figure beside its baseline. Plain functions: they run in a page as well as in Node.
import { parse } from '@babel/parser'
import type { Function as FunctionNode, Node } from '@babel/types'
import { transform } from 'sucrase'
import { createCompiler } from '../src/compiler/index.ts'
import { Scanner } from '../src/compiler/stream/Scanner.ts'
import { DEFAULT_NAME } from '../src/contract/program.ts'
import { inlineSource } from '../src/contract/source.ts'

export const CHUNK = 32

/** `transform` of @babel/standalone. It is passed in, since it is large and only one row needs it. */
export type BabelTransform = (code: string, options: object) => unknown

export interface Comparison {
  readonly oursMs: number
  readonly baselineMs: number
}

function time(work: () => void): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

const chunkEnds = (text: string): number[] =>
  Array.from({ length: Math.ceil(text.length / CHUNK) }, (_, index) => (index + 1) * CHUNK)

/** The whole text of each chunk's prefix, cut and closed as our compiler does it: what a baseline is given for free. */
export function completedPrefixes(text: string): string[] {
  const scanner = new Scanner(true)
  return chunkEnds(text).map(end => {
    scanner.advance(text.slice(0, end))
    return scanner.completed()
  })
}

/** Our time for a whole stream: every chunk, then the complete card. */
export function streamMs(text: string): number {
  return time(() => {
    const compiler = createCompiler()
    for (const end of chunkEnds(text)) compiler.update(inlineSource(text.slice(0, end), 'streaming'))
    compiler.update(inlineSource(text, 'complete'))
  })
}

/** The time to compile every prefix, estimated from at most `sample` that are evenly spread. */
function baselineMs(text: string, sample: number, compile: (code: string) => unknown): number {
  const prefixes = completedPrefixes(text)
  const count = Math.min(sample, prefixes.length)
  const chosen = Array.from({ length: count }, (_, index) => prefixes[Math.floor(((index + 0.5) * prefixes.length) / count)]!)
  return (time(() => chosen.forEach(code => compile(code))) * prefixes.length) / count
}

export function againstSucrase(text: string, sample = Infinity): Comparison {
  const options = { jsxRuntime: 'automatic', production: true, disableESTransforms: true } as const
  const compile = (code: string): unknown => transform(code, { ...options, transforms: ['typescript', 'jsx', 'imports'] })
  return { oursMs: streamMs(text), baselineMs: baselineMs(text, sample, compile) }
}

export function againstBabel(text: string, babel: BabelTransform, sample = 12): Comparison {
  const options = { filename: 'card.tsx', presets: ['typescript', ['react', { runtime: 'automatic' }]] }
  return { oursMs: streamMs(text), baselineMs: baselineMs(text, sample, code => babel(code, options)) }
}

/** The mean time of one chunk over the last `count` of a stream, since most are below what a page's clock can measure. */
export function lastChunkMs(text: string, count = 200): { readonly mean: number; readonly slowest: number } {
  const compiler = createCompiler()
  const feed = (end: number): unknown => compiler.update(inlineSource(text.slice(0, end), 'streaming'))
  const ends = chunkEnds(text)
  const last = ends.splice(-count)
  ends.forEach(feed)
  const times: number[] = []
  const total = time(() => last.forEach(end => times.push(time(() => feed(end)))))
  return { mean: total / last.length, slowest: Math.max(...times) }
}

export interface FirstContent {
  /** The end of the first opening tag that the root returns: no earlier prefix holds an element. Found by Babel's parser. */
  readonly firstJsx: number
  /** How much of the stream had come when the compiler first gave a program with that root. */
  readonly firstProgram: number
}

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string'
const isFunction = (node: Node): node is FunctionNode => 'params' in node && 'body' in node

function firstReturnedTag(node: Node, inFunction: boolean, isReturned: boolean): number | undefined {
  if (isReturned && (node.type === 'JSXOpeningElement' || node.type === 'JSXOpeningFragment')) return node.end!
  // What a callback returns is not what the component does.
  if (isFunction(node) && inFunction) return undefined
  for (const [key, value] of Object.entries(node)) {
    const returns =
      isReturned || node.type === 'ReturnStatement' || (isFunction(node) && key === 'body' && node.body.type !== 'BlockStatement')
    for (const child of [value].flat().filter(isNode)) {
      const found = firstReturnedTag(child, inFunction || isFunction(node), returns)
      if (found) return found
    }
  }
  return undefined
}

/** The compiler's part of the wait for first content. Undefined for a text whose first root returns no JSX. */
export function firstContent(text: string): FirstContent | undefined {
  const compiler = createCompiler()
  for (const end of chunkEnds(text)) {
    const root = compiler.update(inlineSource(text.slice(0, end), 'streaming')).program?.root
    if (root === undefined) continue
    const declaration = new RegExp(root === DEFAULT_NAME ? '^export\\s+default' : `^[\\w\\s]*\\b${root}\\b`)
    const { body } = parse(text, { sourceType: 'module', plugins: ['jsx', 'typescript'] }).program
    const statement = body.find(node => declaration.test(text.slice(node.start!, node.end!)))
    const firstJsx = statement && firstReturnedTag(statement, false, false)
    return firstJsx ? { firstJsx, firstProgram: Math.min(end, text.length) } : undefined
  }
  return undefined
}
