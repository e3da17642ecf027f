// What a card threw, in words that its writer can act on.
import type { Fault, Position } from '../../contract/source.ts'

/** A failure whose kind and place are known without a stack. */
export class CardError extends Error {
  constructor(
    readonly kind: Fault['kind'],
    message: string,
    readonly position?: Position,
  ) {
    super(message)
  }
}

/** The position in a unit's code, in the form that the compiler's `locate` reads. */
export const positionIn = (unitKey: string, offset: number): Position => ({
  file: unitKey,
  line: 1,
  column: Math.max(offset, 0) + 1,
})

const SAME_HOOKS = 'Call every hook on every render, above any early return and outside conditions and loops.'

/** Production React gives only a number and its arguments. */
const REACT_ERRORS: Readonly<Record<string, (args: string[]) => string>> = {
  31: ([found]) => `An object cannot be a React child (found: ${found}). Show its fields, or use an array.`,
  60: () => 'An element cannot have both children and dangerouslySetInnerHTML.',
  61: () => 'dangerouslySetInnerHTML must have the form { __html: "…" }.',
  62: () => 'The style prop takes an object, such as style={{ color: "red" }}, not a string.',
  130: ([type]) => `An element's type must be a tag name or a component, but it is ${type}.`,
  137: ([tag]) => `<${tag}> is a void element and cannot have children.`,
  143: () => 'This component takes exactly one element as its child.',
  185: () => 'Maximum update depth exceeded: an effect or a ref sets state on every render.',
  231: ([name, type]) => `The ${name} listener must be a function, but it is a ${type}.`,
  284: () => 'A ref must be a function or the result of useRef.',
  299: () => 'The target of a portal or a root is not a DOM element.',
  300: () => `A component rendered fewer hooks than before. ${SAME_HOOKS}`,
  301: () => 'Too many re-renders: state is set while rendering. Write onClick={() => set(…)}, not onClick={set(…)}.',
  306: ([found]) => `A lazy component must resolve to a component, but it resolved to ${found}.`,
  310: () => `A component rendered more hooks than before. ${SAME_HOOKS}`,
  311: () => `The order of a component's hooks changed. ${SAME_HOOKS}`,
  321: () => 'Invalid hook call: hooks work only at the top of a component or of another hook.',
  482: () => 'A component cannot be async. Load its data in an effect.',
}

export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error)
  const { name, message } = error as Partial<Error>
  if (typeof message !== 'string')
    return `The card threw an object that is not an Error, with the keys: ${Object.keys(error).join(', ')}`
  const [, code = '', query] = /^Minified React error #(\d+); visit [^\s?]*\??(\S*)/.exec(message) ?? []
  const explained = REACT_ERRORS[code]?.(new URLSearchParams(query).getAll('args[]'))
  if (explained) return explained
  // Outside a render, React has no dispatcher to call the hook on.
  if (/of null \(reading 'use[A-Z]\w*'\)|\.H is null/.test(message)) return REACT_ERRORS[321]!([])
  return name && name !== 'Error' ? `${name}: ${message}` : message
}
