import { isValidElement } from 'react'

/** The text that is written directly in some JSX. Text that a component would add by rendering is not seen. */
export function textOf(node: unknown): string {
  if (Array.isArray(node)) return node.map(textOf).join('')
  if (typeof node === 'string' || typeof node === 'number') return String(node)
  return isValidElement<{ children?: unknown }>(node) ? textOf(node.props.children) : ''
}
