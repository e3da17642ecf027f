// The words and patterns that the scanner knows. Every pattern with the `y` flag is matched at the scanner's position.

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '))

export const SPACE = /\s*/y
export const WORD = /[\w$#\u0080-\uffff]+/y
export const OPERATOR = /=>|\.\.\.|\?\?=?|\?\.(?!\d)|\+\+|--|<<=?|[=!]==?|[<>]=|&&=?|\|\|=?|[-+*/%&|^]=/y
export const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//y
/** The `?` of an optional parameter or property. */
export const OPTIONAL_MARK = /\?[:,)=]/y

/** A `<` after which too little has come to tell a tag from type parameters. */
export const UNDECIDED_ANGLE = /<\s*[\w$]*\s*[\w$]*\s?>?$/y
export const TYPE_PARAMETERS = /<\s*(?:const\s|[\w$]+\s*(?:,|=|extends\s)|[A-Z]>\()/y
export const TAG_START = /<\s*[>\p{ID_Start}_$]/uy
export const TAG_OPENER = /<\s*[\w$.:\-\u0080-\uffff]*/y
export const ATTRIBUTE_TEXT = /[^"'{/<>]*/y
export const UNDECIDED_SLASH = /\/\s*$/y
export const SELF_CLOSER = /\/\s*>/y
export const CLOSING_TAG_START = /<\s*\//y
export const JSX_TEXT = /[^<{]*/y
/** Half an entity, or half a surrogate pair, at the end of JSX text. */
export const HALF_CHARACTER = /&#?\w{0,10}$|[\ud800-\udbff]$/

// Each takes a run of plain characters or one escape, so that a long literal cannot exhaust the matcher's stack.
const LITERAL_BODIES: Readonly<Record<string, RegExp>> = {
  '"': /[^"\\\n]+|\\(?:\r\n|[^\r]|\r(?=[^]))/y,
  "'": /[^'\\\n]+|\\(?:\r\n|[^\r]|\r(?=[^]))/y,
  '`': /[^`\\$]+|\\[^]|\$(?=[^{])/y,
  '\n': /[^\n]+/y,
  '*/': /[^*]+|\*(?=[^/])/y,
}
const ATTRIBUTE_BODIES: Readonly<Record<string, RegExp>> = { '"': /[^"]+/y, "'": /[^']+/y }

export const literalBody = (closer: string, inTag: boolean): RegExp =>
  (inTag && ATTRIBUTE_BODIES[closer]) || LITERAL_BODIES[closer]!

/** Keywords after which an operand or a name comes, never an operator. */
export const OPERAND_FOLLOWS = words(
  'return typeof instanceof in of new delete void throw case default do else yield await if for while switch catch try finally ' +
    'const let var export import extends implements as satisfies keyof',
)
export const CONDITION_HEADS = words('if for while switch catch')
export const BLOCK_FOLLOWS = words('=> ) else try finally do catch void ;')
/** Words that carry a statement on, even on a new line. */
export const CONTINUATIONS = words('else catch finally from in instanceof extends implements as satisfies')
export const STATEMENT_HEADS = words('const let var function class import export interface type enum return if for async')
/** Statements that a `;` or a `}` may not end: the next word tells. */
export const COMPOUND_HEADS = words('if do try for while')

const MODIFIERS = words('export default declare async abstract')
const BLOCK_HEADS = words('function class interface enum namespace if else for while do try switch case {')

const keywordOf = (head: readonly string[]): string => head.find(word => !MODIFIERS.has(word)) ?? ''

/** Whether a statement that starts with these tokens ends with a block, and not with an expression. */
export const endsWithBlock = (head: readonly string[]): boolean => BLOCK_HEADS.has(keywordOf(head)) && !head.includes('return')

export const isTypeStatement = (head: readonly string[]): boolean => ['type', 'interface'].includes(keywordOf(head))
