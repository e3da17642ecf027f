// How an element or a CSS rule is styled, read from its classes and declarations.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import type { Module } from './module.ts'
import {
  attributeValue,
  childrenOf,
  type Element,
  isCall,
  isMember,
  keyName,
  objectOf,
  propertiesOf,
  tagOf,
  valueOf,
} from './tree.ts'

export interface ClassName {
  /** Without its variants, and without the `!` of importance. */
  readonly utility: string
  readonly variants: readonly string[]
  readonly at: number
  /** The string that it stands in, when that is one of several alternatives. */
  readonly branch?: t.Node
}

export interface Declaration {
  /** In CSS's spelling. */
  readonly property: string
  readonly value: string
  readonly at: number
  readonly branch?: t.Node
}

export interface Look {
  /** A look has an element or a selector. */
  readonly element?: Element
  readonly selector?: string
  readonly classes: readonly ClassName[]
  readonly declarations: readonly Declaration[]
}

interface Text {
  readonly text: string
  readonly at: number
  readonly branch?: t.Node
}

const MOST_DEPTH = 12

/** The pieces of text that an expression can give: through conditions, templates, lists, lookups and calls such as `cn`. */
function textsOf(start: NodePath, branch?: t.Node, depth = MOST_DEPTH): Text[] {
  const path = valueOf(start)
  const { node } = path
  const each = (key: string): NodePath[] => [path.get(key) as NodePath | NodePath[]].flat().filter(part => part.node)
  const together = (parts: NodePath[]): Text[] => parts.flatMap(part => textsOf(part, branch, depth - 1))
  const apart = (parts: NodePath[]): Text[] => parts.flatMap(part => textsOf(part, part.node, depth - 1))
  if (depth === 0) return []
  if (t.isStringLiteral(node)) return [{ text: node.value, at: node.start! + 1, branch }]
  if (t.isNumericLiteral(node)) return [{ text: String(node.value), at: node.start!, branch }]
  if (t.isTemplateLiteral(node))
    return [...node.quasis.map(({ value, start }) => ({ text: value.raw, at: start!, branch })), ...together(each('expressions'))]
  if (t.isConditionalExpression(node)) return apart([...each('consequent'), ...each('alternate')])
  if (t.isLogicalExpression(node)) return apart(node.operator === '&&' ? each('right') : [...each('left'), ...each('right')])
  if (t.isBinaryExpression(node, { operator: '+' })) return together([...each('left'), ...each('right')])
  if (t.isArrayExpression(node)) return together(each('elements'))
  if (isMember(path))
    return path.node.computed ? apart(propertiesOf(valueOf(objectOf(path))).map(property => property.get('value'))) : []
  if (!isCall(path)) return []
  const callee = path.get('callee') as NodePath
  if (isMember(callee)) return together([objectOf(callee)])
  return /^(?:cn|cx|clsx|classNames|classnames|twMerge)$/.test(keyName(callee.node) ?? '') ? together(each('arguments')) : []
}

const classesIn = ({ text, at, branch }: Text): ClassName[] =>
  Array.from(text.matchAll(/\S+/g), match => {
    const variants = match[0].split(/:(?![^[]*\])/)
    return { utility: variants.pop()!.replace(/^!|!$/g, ''), variants, at: at + match.index, branch }
  })

/** The objects that a `style` prop can be, with those that they spread. */
export function styleObjects(start: NodePath, depth = MOST_DEPTH): NodePath<t.ObjectExpression>[] {
  const path = valueOf(start)
  const within = (...parts: NodePath[]): NodePath<t.ObjectExpression>[] =>
    depth > 0 ? parts.flatMap(part => styleObjects(part, depth - 1)) : []
  if (path.isConditionalExpression()) return within(path.get('consequent'), path.get('alternate'))
  if (path.isLogicalExpression()) return within(path.get('right'))
  if (!path.isObjectExpression()) return []
  return [
    ...within(...path.get('properties').flatMap(property => (property.isSpreadElement() ? [property.get('argument')] : []))),
    path,
  ]
}

const declarationsIn = (object: NodePath): Declaration[] =>
  propertiesOf(object).flatMap(pair => {
    const property = keyName(pair.node.key, pair.node.computed)?.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)
    return property
      ? textsOf(pair.get('value')).map(({ text, branch }) => ({ property, value: text, at: pair.node.start!, branch }))
      : []
  })

/** The innermost blocks of a stylesheet whose text begins at `offset`. */
export function looksInCss(css: string, offset = 0): Look[] {
  const looks: Look[] = []
  let at = offset
  let selector = ''
  for (const piece of css.replace(/\/\*[^]*?(?:\*\/|$)/g, comment => ' '.repeat(comment.length)).split(/(?<=[{}])/)) {
    if (piece.endsWith('{')) selector = piece.slice(0, -1).trim()
    else {
      const declarations = Array.from(piece.matchAll(/(?<![\w-])([\w-]+)\s*:([^;}]+)/g), ({ 1: property, 2: value, index }) => ({
        property: property!.toLowerCase(),
        value: value!.replace('!important', '').trim(),
        at: at + index,
      }))
      looks.push({ selector, classes: [], declarations })
    }
    at += piece.length
  }
  return looks
}

const looks = new WeakMap<Element, Look>()

export function lookOf(element: Element): Look {
  if (!looks.has(element)) {
    const className = attributeValue(element, 'className') ?? attributeValue(element, 'class')
    const style = attributeValue(element, 'style')
    const classes = className ? textsOf(className).flatMap(classesIn) : []
    looks.set(element, { element, classes, declarations: style ? styleObjects(style).flatMap(declarationsIn) : [] })
  }
  return looks.get(element)!
}

/** Each element's look, and the rules of each `<style>`. */
export const looksOf = (module: Module): Look[] =>
  module.all('JSXElement').flatMap(element => {
    if (tagOf(element) !== 'style') return [lookOf(element)]
    return childrenOf(element)
      .flatMap(child => textsOf(child))
      .flatMap(({ text, at }) => looksInCss(text, at))
  })

export const classesLike = (look: Look, pattern: RegExp): ClassName[] =>
  look.classes.filter(({ utility }) => pattern.test(utility))

export const declarationsLike = (look: Look, property: RegExp, value = /^/): Declaration[] =>
  look.declarations.filter(declaration => property.test(declaration.property) && value.test(declaration.value))
