// Babel's parser, as the checker asks it.
import { parse, parseExpression, type ParserPlugin } from '@babel/parser'
import type { File } from '@babel/types'

export interface ParseProblem {
  readonly reasonCode: string
  readonly message: string
  readonly pos: number
  readonly syntaxPlugin?: string
  readonly details?: { readonly openingTagName?: string; readonly identifierName?: string }
}

export type Parsed = { readonly tree: File; readonly problems: readonly ParseProblem[] } | { readonly fatal: ParseProblem }

const pluginsFor = (jsx: boolean): ParserPlugin[] => (jsx ? ['typescript', 'jsx'] : ['typescript'])

/** With `recover`, the parser goes on past the problems that leave the structure clear. */
export function parseText(text: string, jsx = true, recover = true): Parsed {
  try {
    const tree = parse(text, { sourceType: 'module', plugins: pluginsFor(jsx), errorRecovery: recover, attachComment: false })
    return { tree, problems: (tree.errors ?? []) as unknown as ParseProblem[] }
  } catch (error) {
    if (error instanceof SyntaxError) return { fatal: error as unknown as ParseProblem }
    throw error
  }
}

/** Whether `offset` is among an element's children, outside any braces. */
export function isInJsxText(text: string, offset: number): boolean {
  const parsed = parseText(`${text.slice(0, offset)} text`)
  return 'fatal' in parsed && parsed.fatal.reasonCode === 'UnterminatedJsxContent'
}

export function isOneElement(text: string): boolean {
  try {
    return parseExpression(text, { plugins: pluginsFor(true), allowAwaitOutsideFunction: true }).type.startsWith('JSX')
  } catch {
    return false
  }
}

export const plainMessage = (problem: ParseProblem): string => problem.message.replace(/\.?\s*\(\d+:\d+\)$/, '.')
