// A file's text to its tree, with every mistake of syntax that can be named in one go.
import type { File } from '@babel/types'
import type { Hit } from '../catalogue.ts'
import { type ParseProblem, parseText } from './babel.ts'
import { type Diagnosis, diagnose } from './meant.ts'
import { diagnoseMismatch, isMismatch } from './tags.ts'

export interface Syntax {
  /** Absent when a mistake left the structure unclear. Its offsets are those of the original text. */
  readonly tree?: File
  readonly hits: readonly Hit[]
  /** The offsets of names that are declared a second time. */
  readonly redeclared: readonly number[]
}

/** Each mend costs a parse of the whole file. */
const MOST_MENDS = 12

/** The compiler drops types unread, so what only TypeScript forbids breaks no card. */
const breaksCard = (problem: ParseProblem): boolean =>
  problem.syntaxPlugin !== 'typescript' &&
  !['VarRedeclaration', 'DuplicateExport', 'DuplicateDefaultExport'].includes(problem.reasonCode)

const explain = (text: string, problem: ParseProblem): Diagnosis =>
  (isMismatch(problem) ? diagnoseMismatch : diagnose)(text, problem)

/** A tag or a string left open makes the parser give up far below it. Without recovery it stops at the cause. */
function causeOf(fatal: ParseProblem, text: string, jsx: boolean): ParseProblem {
  // The parser reads the text after a closing tag before it compares the tag, so that text needs an end.
  const strict = parseText(`${text}\n{`, jsx, false)
  return 'fatal' in strict && strict.fatal.pos < fatal.pos && breaksCard(strict.fatal) ? strict.fatal : fatal
}

export function readSyntax(original: string, jsx: boolean): Syntax {
  const hits: Hit[] = []
  let text = original
  for (let mends = 0; mends <= MOST_MENDS; mends++) {
    const parsed = parseText(text, jsx)
    if ('tree' in parsed) {
      const problems = parsed.problems.filter(breaksCard).slice(0, MOST_MENDS)
      const redeclared = parsed.problems.filter(problem => problem.reasonCode === 'VarRedeclaration').map(problem => problem.pos)
      return { tree: parsed.tree, redeclared, hits: [...hits, ...problems.flatMap(problem => explain(text, problem).hit ?? [])] }
    }
    const { hit, mend } = explain(text, causeOf(parsed.fatal, text, jsx))
    // A second complaint about a place that was just mended is the mend's doing.
    if (hit && hits.some(earlier => earlier.at === hit.at)) break
    if (hit) hits.push(hit)
    if (!mend) break
    text = text.slice(0, mend.from) + mend.text + text.slice(mend.from + mend.text.length)
  }
  return { hits, redeclared: [] }
}
