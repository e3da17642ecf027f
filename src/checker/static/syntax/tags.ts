// A closing tag that does not match, traced back to the tag that is open.
import type { Hit } from '../catalogue.ts'
import { Lines } from '../lines.ts'
import { isOneElement, type ParseProblem } from './babel.ts'
import { bareText, type Diagnosis, wordAround } from './meant.ts'

const VOID_ELEMENTS = new Set(['area', 'br', 'col', 'embed', 'hr', 'img', 'input', 'link', 'meta', 'source', 'track', 'wbr'])
/** Each candidate costs a parse. */
const MOST_CANDIDATES = 40

export const isMismatch = (problem: ParseProblem): boolean => problem.reasonCode.startsWith('MissingClosingTag')

/** The opener is the one from which the text makes a whole element, once the right closer is added. */
function openerOf(text: string, name: string, closer: number): number | undefined {
  const starts = Array.from(text.slice(0, closer).matchAll(/<([\w$.:-]*)[\s>]/g))
  return starts
    .filter(match => match[1] === name)
    .slice(-MOST_CANDIDATES)
    .findLast(({ index }) => isOneElement(`${text.slice(index, closer)}</${name}>`))?.index
}

/** The name of a regex's group, as in `(?<year>`, or a type's argument, as in `Array<string>`. */
const isText = (text: string, opener: number, name: string): boolean =>
  text.startsWith('(?', opener - 2) ||
  (/\w/.test(text[opener - 1] ?? '') && /^(?:string|number|boolean|any|void|int|[A-Z])$/.test(name))

export function diagnoseMismatch(text: string, problem: ParseProblem): Diagnosis {
  const name = problem.details?.openingTagName ?? ''
  const closer = /^<[^>]*>/.exec(text.slice(problem.pos, problem.pos + 100))?.[0] ?? 'This closing tag'
  const opener = openerOf(text, name, problem.pos)
  const hit = (at: number, message: string, fix: string): Hit => ({ rule: 'mismatched-tag', at, message, fix })
  if (opener !== undefined && isText(text, opener, name)) {
    const shown = wordAround(text, opener, opener + name.length + 2)
    return { hit: bareText(opener, shown, `<${name}> as a tag`), mend: { from: opener, text: 'x' } }
  }
  if (opener !== undefined && VOID_ELEMENTS.has(name))
    return { hit: hit(opener, `<${name}> is never closed. JSX closes every tag.`, `End it with a slash: <${name} />.`) }
  const where = opener === undefined ? '' : ` of line ${new Lines(text).placeOf(opener).line}`
  const fix = `Change it to </${name}>, or add the </${name}> that is missing before it.`
  return { hit: hit(problem.pos, `${closer} does not close the <${name}>${where}, which is the open tag here.`, fix) }
}
