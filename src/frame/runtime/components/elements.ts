// What the card's JSX compiles to.
import * as React from 'react'
import { withMixedProps } from '../../colours/alpha.ts'
import { noteSite } from '../../tools/sites.ts'

const keys = new WeakMap<object, string>()

/** The key of the element that these props came from. */
export const keyOf = (props: object): string | null => keys.get(props) ?? null

function Throw({ error }: { error: Error }): never {
  throw error
}

/** An element that throws if it is rendered. The error is made now, while the card's line is still on the stack. */
const broken = (message: string): React.ReactElement => React.createElement(Throw, { error: new Error(message) })

const isRecord = (child: unknown): child is object =>
  typeof child === 'object' && child !== null && !('$$typeof' in child || Symbol.iterator in child || 'then' in child)

const isList = (child: unknown): boolean => Array.isArray(child) || (React.isValidElement(child) && child.type === React.Fragment)

export function h(
  site: string,
  type: React.ElementType | undefined | null,
  given: object | null,
  ...children: React.ReactNode[]
): React.ReactElement {
  if (type === undefined || type === null)
    return broken(`This element's type is ${type}, where a component or a tag name must be.`)
  const isHost = typeof type === 'string' || type === React.Fragment
  const record = isHost ? (children as unknown[]).find(isRecord) : undefined
  if (record) {
    const found = record instanceof Date ? 'a Date' : `an object with the keys {${Object.keys(record).join(', ')}}`
    return broken(`An object cannot be a React child (found: ${found}). Show its fields, or turn it into text.`)
  }
  const props = given && withMixedProps(given)
  // React flattens a list that is the only child, so `<ul>{rows}</ul>` would remount its rows on becoming `<ul>{rows}<li/></ul>`.
  // One more array around it keeps it the first child in both.
  const isLoneList = isHost && children.length === 1 && type !== 'textarea' && isList(children[0])
  const element = isLoneList ? React.createElement(type, props, children) : React.createElement(type, props, ...children)
  if (!isHost && element.key !== null) keys.set(element.props as object, element.key)
  noteSite(element.props as object, site)
  return element
}
