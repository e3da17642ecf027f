// What the author meant, where the parser gave up. There is no tree yet, so each guess reads the text around that place.
import type { Hit } from '../catalogue.ts'
import { quoted } from '../lines.ts'
import { isInJsxText, type ParseProblem, plainMessage } from './babel.ts'
import { unclosedBrace } from './braces.ts'

export interface Diagnosis {
  /** Absent when the same mistake was already named. */
  readonly hit?: Hit
  /** Text of the same length to put at `from`, after which the parser can go on to the next mistake. */
  readonly mend?: { readonly from: number; readonly text: string }
}

interface Spot {
  readonly text: string
  readonly at: number
  readonly problem: ParseProblem
  /** The line up to the place, and from it on. */
  readonly before: string
  readonly after: string
}

type Guess = (spot: Spot) => Diagnosis | undefined

/** How much of a very long line a guess looks at. */
const REACH = 400

const computedTag: Guess = ({ at, before, after }) => {
  const [, slash, name] = /<(\/?)([\w$.]+)$/.exec(before) ?? []
  const [rest] = /^(?:(?:\??\.)?\[(?:[^[\]]|\[[^\]]*\])*\]|\??\.[\w$]+)+/.exec(after) ?? []
  if (!name || !rest) return undefined
  const mend = { from: at, text: ' '.repeat(rest.length) }
  if (slash) return { mend }
  const message = `<${quoted(name + rest)}> is not a tag: a tag is a name or a dotted path, never a lookup.`
  const fix = `Name it first: const Tag = ${name + rest}, then write <Tag />.`
  return { mend, hit: { rule: 'computed-tag', at: at - name.length, message, fix } }
}

const CSS_VALUE = /(?:-?\d*\.?\d+(?:[a-z]{1,5}\b|%(?!\s*[\w($]))|#[\da-f]{3,8}\b)/i

const unquotedValue: Guess = ({ at, before, after }) => {
  const [, opener = '', head = ''] = /(:\s*|=\{?\s*|\?\s+|\breturn\s+)((?:[^:=?{}'"`,()]|\([^()'"`]*\)?)*)$/.exec(before) ?? []
  if (!opener) return undefined
  const from = at - head.length
  const [whole = ''] = /^(?:[^:,;{}()'"`<>/]|\([^()]*\))*/.exec(head + after) ?? []
  const value = opener === '=' ? whole.split(/\s/)[0]! : whole.trimEnd()
  if (!CSS_VALUE.test(value) || value.length < 2) return undefined
  const message = `${quoted(value)} is a CSS value, and needs quotes in JavaScript.`
  const fix = `Write "${value}"${/^-?[\d.]+px$/.test(value) ? `, or the number ${value.slice(0, -2)}` : ''}.`
  return { hit: { rule: 'unquoted-value', at: from, message, fix }, mend: { from, text: '""'.padEnd(value.length) } }
}

const bareArrow: Guess = ({ at, before, after }) => {
  const arrow = /(&&|\|\||\?\?)\s*((?:async\s*)?(?:\((?:[^()]|\([^()]*\))*\)(?:\s*:\s*[\w<>[\]]+)?|[\w$]+)\s*=>)/dg
  const start = at - before.length
  for (const match of (before + after).matchAll(arrow)) {
    const [from, to] = match.indices![2]!
    if (before.length < from || before.length > to) continue
    const message = `An arrow function cannot follow ${match[1]} without parentheses.`
    const fix = `Wrap it: cond ${match[1]} (${quoted(match[2]!)} …). For a handler, write cond ? ${quoted(match[2]!)} … : undefined.`
    // A conditional lets the arrow stand where it is.
    const mend = from - match.index > 2 ? { from: start + match.index, text: '?0:' } : undefined
    return { hit: { rule: 'bare-arrow', at: start + from, message, fix }, mend }
  }
  return undefined
}

export const bareText = (at: number, shown: string, read: string): Hit => ({
  rule: 'bare-text',
  at,
  message: `${quoted(shown)} is meant as text, but JSX reads ${read}.`,
  fix: `Put the text in a string: {${JSON.stringify(shown.length > 60 ? '…' : shown)}}.`,
})

/** The word around `from` to `to`, as far as it is text. */
export function wordAround(text: string, from: number, to: number): string {
  const head = /[^\s>]*$/.exec(text.slice(Math.max(0, from - REACH), from))![0]
  return head + text.slice(from, to) + /^(?:(?!<\/)\S)*/.exec(text.slice(to, to + REACH))![0]
}

const bracesInText: Guess = ({ text, at, before, after }) => {
  const open = before.lastIndexOf('{')
  const [braces] =
    /^\{(?:\d*,\d*|\s*["']?[\w-]+["']?\s*:.*?|\s*\.\.\.\s*|[^(){}]*[*\\@#][^(){}]*)\}/.exec(before.slice(open) + after) ?? []
  const from = at - before.length + open
  if (open < 0 || !braces || from + braces.length <= at || !isInJsxText(text, from)) return undefined
  const hit = bareText(from, wordAround(text, from, from + braces.length), `${quoted(braces)} as code`)
  return { hit, mend: { from, text: 'x'.repeat(braces.length) } }
}

const angleInText: Guess = ({ text, at, before, after }) => {
  const [angle] = /<\s*$/.exec(before) ?? /<\s+[\w$.]+\s*$/.exec(before) ?? []
  const from = at - (angle?.length ?? 0)
  if (!angle || !isInJsxText(text, from)) return undefined
  if (!after.startsWith('!--'))
    return { hit: bareText(from, wordAround(text, from, from + 1), '< as the start of a tag'), mend: { from, text: 'x' } }
  const hit: Hit = { rule: 'syntax', at: from, message: 'JSX has no HTML comments.', fix: 'Write {/* … */}.' }
  return { hit, mend: { from, text: 'x' } }
}

const explained = (at: number, message: string, fix: string): Diagnosis => ({ hit: { rule: 'syntax', at, message, fix } })

const statementInJsx: Guess = ({ text, at, after }) => {
  const [keyword] = /^(?:if|for|while|switch|const|let|return)\b/.exec(after) ?? []
  const brace = text.slice(0, at).trimEnd().length - 1
  if (!keyword || text[brace] !== '{' || !isInJsxText(text, brace)) return undefined
  const fix = 'Use cond ? a : b or list.map(…) here, or move the statement above the return.'
  return explained(at, `Braces in JSX hold an expression, and "${keyword}" starts a statement.`, fix)
}

const misplacedQuote: Guess = ({ at, before, after }) => {
  if (/^[“”‘’]/.test(after)) return explained(at, 'Curly quotes do not make a string.', `Use straight quotes: " or '.`)
  if (/^[，；：（）]/.test(after))
    return explained(at, `${after[0]} is full-width punctuation.`, `Write ${after[0]!.normalize('NFKC')}`)
  const [, quote] = /[^\s=(,:[{](['"])$/.exec(before) ?? /\s(")$/.exec(before) ?? []
  if (!quote || !/^\p{L}/u.test(after) || before.split(quote).length % 2 === 0) return undefined
  return explained(
    at - 1,
    `This ${quote} ends the string too early.`,
    `Escape it as \\${quote}, or use other quotes around the string.`,
  )
}

const endsEarly: Guess = ({ text, at, problem }) => {
  const last = Math.max(0, text.trimEnd().length - 1)
  if (problem.reasonCode === 'UnterminatedJsxContent')
    return explained(
      at,
      'An element is still open when the source ends.',
      'Add the closing tag that is missing above this place.',
    )
  if (at <= last) return undefined
  const brace = unclosedBrace(text)
  if (brace !== undefined)
    return explained(brace, 'Going by the indentation, this is never closed.', 'Add the } that is missing.')
  return explained(last, 'The source ends while a bracket, brace or tag is still open.', 'Close what is open, or write the rest.')
}

const GUESSES = [computedTag, bareArrow, bracesInText, angleInText, unquotedValue, statementInJsx, misplacedQuote, endsEarly]

const FIXES: Readonly<Record<string, string>> = {
  UnwrappedAdjacentJSXElements: 'Wrap the elements in <>…</>, or remove a closing tag too many above.',
  UnsupportedJsxValue: 'Write name="text" or name={value}.',
  AttributeIsEmpty: 'Give the attribute a value, or remove it.',
  AwaitNotInAsyncContext: 'Make the function async. In an effect, declare an async function inside it and call that.',
  UnterminatedString: 'Close the string on this line, or use backticks for several lines.',
  UnterminatedTemplate: 'Add the closing backtick, and escape any backtick inside as \\`.',
  UnterminatedComment: 'Close it with */.',
  UnterminatedRegExp: 'Close the pattern with /. If this is a closing tag, it has no opening tag.',
  MixingCoalesceWithLogical: 'Add parentheses: (a ?? b) || c.',
  StrictOctalLiteral: 'Drop the leading zero, or make it a string.',
  StrictNumericEscape: 'Double the backslash.',
  ModuleExportUndefined: 'Declare it, or remove it from the export.',
}

export function diagnose(text: string, problem: ParseProblem): Diagnosis {
  const at = problem.pos
  const before = text
    .slice(Math.max(0, at - REACH), at)
    .split(/[\r\n]/)
    .at(-1)!
  const after = text.slice(at, at + REACH).split(/[\r\n]/)[0]!
  for (const guess of GUESSES) {
    const diagnosis = guess({ text, at, problem, before, after })
    if (diagnosis) return diagnosis
  }
  const [token] = /^(?:[\p{L}\d_$]+|\S)/u.exec(after) ?? []
  const message = plainMessage(problem).replace(/^Unexpected token(?=[.,])/, start =>
    token ? `Unexpected "${quoted(token)}"` : start,
  )
  return explained(at, message, FIXES[problem.reasonCode] ?? 'Correct the syntax at this place, or just before it.')
}
