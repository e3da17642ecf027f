// Reads `import` and `export` statements. The runtime links by name, so none of this syntax is left in generated code.
import { DEFAULT_NAME, type Import, type Unit } from '../../contract/program.ts'
import { SourceError, TokenType as T } from './sucrase.ts'
import type { Tokens } from './Tokens.ts'

const GAP = String.raw`(?:\s|/\*[^]*?\*/|//.*\n)`
const LINKING = new RegExp(String.raw`^(?:import\b(?!${GAP}*[(.])|export\b${GAP}*(?:type\b${GAP}*)?[{*])`)
const EXPORT = new RegExp(String.raw`^export\b(${GAP}+default\b)?`)
const NAMED =
  /^\s*(?:(?:async\s+)?function\b\s*\*?\s*|(?:abstract\s+)?class\s+(?!extends\b)|interface\s+)([\p{ID_Start}_$][\p{ID_Continue}$]*)/u

/** Whether the statement only imports, or exports names that are declared elsewhere. */
export const isLinking = (text: string): boolean => LINKING.test(text)

const unquote = (text: string): string => (/^["']/.test(text) ? text.slice(1, -1) : text)

/** The entries of an import or export clause, as `[name, alias, offset]`. Types are left out. */
function clauseEntries(tokens: Tokens, from: number, to: number): Array<readonly [string, string, number]> {
  const entries: Array<readonly [string, string, number]> = []
  let words: number[] = []
  let inBraces = false
  for (let index = from; index <= to; index++) {
    const text = tokens.text(index)
    if (index < to && !['{', '}', ','].includes(text)) {
      words.push(index)
      continue
    }
    const [first, last] = [words[0], words.at(-1)]
    // `a` and `a as b` have an odd number of words, and `type` before either makes it even.
    if (first !== undefined && last !== undefined && words.length % 2 === 1) {
      const name = inBraces || words.length > 1 || tokens.text(first) === '*' ? unquote(tokens.text(first)) : 'default'
      entries.push([name, unquote(tokens.text(last)), tokens.list[first]!.start])
    }
    inBraces ||= text === '{'
    words = []
  }
  return entries
}

export function readLinking(tokens: Tokens): Pick<Unit, 'imports' | 'exports' | 'exportsAll'> {
  const isImport = tokens.text(0) === 'import'
  const specifier = tokens.list.findIndex(
    (token, index) => token.type === T.string && (index === 1 || tokens.text(index - 1) === 'from'),
  )
  if (tokens.text(1) === 'type' && tokens.text(2) !== ',' && specifier !== 3) return { imports: [], exports: {} }
  if (specifier === -1) {
    if (isImport) throw new SourceError('Write this import as `import name from "module"`.', 0)
    const entries = clauseEntries(tokens, 1, tokens.next(1))
    return { imports: [], exports: Object.fromEntries(entries.map(([name, alias]) => [alias, name])) }
  }
  const from = unquote(tokens.text(specifier))
  const whole: Import = { from, at: tokens.list[specifier]!.start }
  if (specifier === 1) return { imports: [whole], exports: {} }
  if (!isImport && specifier === 3 && tokens.text(1) === '*') return { imports: [whole], exports: {}, exportsAll: from }
  const entries = clauseEntries(tokens, 1, specifier - 1)
  if (isImport) return { imports: entries.map(([name, local, at]) => ({ from, name, local, at })), exports: {} }
  return {
    imports: entries.map(([name, alias, at]) => ({ from, name, local: `export:${alias}`, at })),
    exports: Object.fromEntries(entries.map(([, alias]) => [alias, `export:${alias}`])),
  }
}

export interface Unexported {
  /** The statement as a plain declaration. Every offset in it is as it was. */
  readonly text: string
  readonly exported: 'no' | 'named' | 'default'
}

const overwrite = (text: string, at: number, length: number, replacement: string): string =>
  text.slice(0, at) +
  replacement +
  text.slice(at + replacement.length, at + length).replace(/[^\n]/g, ' ') +
  text.slice(at + length)

/**
 * Blanks out `export`. A default export that is named like an import loses its name, or it would render itself for ever:
 *   import { Pie } from "recharts"
 *   export default function Pie() { return <Pie /> }   →   var $default = function () { return <Pie /> }
 */
export function removeExport(text: string, isImported: (name: string) => boolean): Unexported {
  const keywords = EXPORT.exec(text)
  if (!keywords) return { text, exported: 'no' }
  const { length } = keywords[0]
  if (!keywords[1]) return { text: overwrite(text, 0, length, ''), exported: 'named' }
  const named = NAMED.exec(text.slice(length))
  if (named && !isImported(named[1]!)) return { text: overwrite(text, 0, length, ''), exported: 'default' }
  const anonymous = named ? overwrite(text, length + named[0].length - named[1]!.length, named[1]!.length, '') : text
  return { text: overwrite(anonymous, 0, length, `var ${DEFAULT_NAME} =`), exported: 'default' }
}
