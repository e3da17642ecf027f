// What keeps a card from working by keyboard, with a screen reader, or with motion turned down.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import { ICONS } from '../../../contract/libraries.ts'
import type { Card, Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import { classesLike, declarationsLike, type Look, lookOf } from '../looks.ts'
import { type Module, sourceOf } from '../module.ts'
import {
  ancestorsOf,
  attributeOf,
  attributeText,
  attributeValue,
  childrenOf,
  contains,
  type Element,
  hasAttribute,
  hasSpread,
  importOf,
  isHostTag,
  keyName,
  lastName,
  propertiesOf,
  tagOf,
  tagPath,
} from '../tree.ts'
import { hitsFor } from './style.ts'

const NOT_FOCUSABLE = /^(?:div|span|li|p|section|article|header|footer|td|th|tr|img|h[1-6])$/
const isKit = (element: Element, names: RegExp): boolean => {
  const tag = importOf(tagPath(element))
  return tag !== undefined && tag.from.startsWith('@/components/ui/') && names.test(tag.name)
}

/** A handler that only keeps a click from going further, or closes a menu on a click beside it, is no action of its own. */
function isPassive(handler: NodePath | undefined, looksClickable: boolean): boolean {
  const acts = (node: t.Node): boolean => {
    if (!t.isCallExpression(node)) return t.isOptionalCallExpression(node) || t.isAssignmentExpression(node)
    const name = lastName(node.callee) ?? ''
    const [value] = node.arguments
    const closes = name.startsWith('set') && (t.isNullLiteral(value) || t.isBooleanLiteral(value, { value: false }))
    return !/^(?:stopPropagation|preventDefault)$/.test(name) && (looksClickable || !closes)
  }
  return handler !== undefined && handler.isFunction() && !contains(handler.node, acts)
}

function clickable(element: Element): Hit | undefined {
  const tag = tagOf(element)
  const onClick = attributeOf(element, 'onClick')
  if (!onClick || !(NOT_FOCUSABLE.test(tag) || isKit(element, /^(?:Card|Badge)$/)) || hasSpread(element)) return undefined
  if (hasAttribute(element, 'tabIndex') && hasAttribute(element, 'onKeyDown', 'onKeyUp', 'onKeyPress')) return undefined
  // The keyboard reaches the items of a composite widget through their parent.
  if (
    /^(?:option|gridcell|treeitem|presentation|none)$/.test(attributeText(element, 'role') ?? '') ||
    hasAttribute(element, 'aria-hidden')
  )
    return undefined
  const look = lookOf(element)
  const isBackdrop = classesLike(look, /^inset-0$/).length + declarationsLike(look, /^inset$/).length > 0
  const isPointed = classesLike(look, /^cursor-pointer$/).length + declarationsLike(look, /^cursor$/).length > 0
  const isContainer = childrenOf(element).filter(child => !child.isJSXText()).length > 1
  if (isBackdrop || isPassive(attributeValue(element, 'onClick'), isPointed || !isContainer)) return undefined
  const fix = /^t[dhr]$/.test(tag) ? 'Put a <button type="button"> in the cell.' : 'Make it a <button type="button">.'
  return { rule: 'clickable-div', at: onClick.node.start!, message: `A <${tag}> with onClick cannot be used by keyboard.`, fix }
}

const isLabelled = (element: Element): boolean =>
  hasSpread(element) || hasAttribute(element, 'aria-label', 'aria-labelledby', 'title')

/** Whether a child is sure to give no text: an icon, a picture with no description, or a box that holds only those. */
function isWordless(child: NodePath): boolean {
  if (child.isConditionalExpression()) return isWordless(child.get('consequent')) && isWordless(child.get('alternate'))
  if (child.isLogicalExpression()) return child.node.operator === '&&' && isWordless(child.get('right'))
  if (!child.isJSXElement()) return child.isNullLiteral()
  if (isLabelled(child) || hasAttribute(child, 'dangerouslySetInnerHTML', 'children')) return false
  const tag = tagOf(child)
  if (tag === 'img') return !hasAttribute(child, 'alt') || attributeText(child, 'alt') === ''
  if (isHostTag(tag)) return childrenOf(child).every(isWordless)
  return importOf(tagPath(child))?.from === ICONS || /icons?\b/.test(importOf(tagPath(child))?.from ?? '') || tag.endsWith('Icon')
}

function unnamedButton(element: Element): Hit | undefined {
  const tag = tagOf(element)
  if (!/^(?:button|a)$/.test(tag) && !isKit(element, /^(?:Button|Toggle)$/)) return undefined
  if (
    isLabelled(element) ||
    hasAttribute(element, 'children', 'asChild', 'aria-hidden') ||
    !childrenOf(element).every(isWordless)
  )
    return undefined
  if ((tag === 'a' && !hasAttribute(element, 'href')) || ancestorsOf(element).some(around => tagOf(around) === 'label'))
    return undefined
  const message = `This <${tag}> holds no text, so a screen reader has no name for it.`
  return { rule: 'unnamed-button', at: element.node.start!, message, fix: 'Add aria-label="…" with what it does.' }
}

function unnamedControl(element: Element, module: Module): Hit | undefined {
  const tag = tagOf(element)
  if (!/^(?:input|select|textarea)$/.test(tag) && !isKit(element, /^(?:Input|Textarea|Slider|Switch|Checkbox|RadioGroupItem)$/))
    return undefined
  if (isLabelled(element) || hasAttribute(element, 'placeholder', 'hidden', 'aria-hidden')) return undefined
  const look = lookOf(element)
  const isHidden = classesLike(look, /^hidden$/).length + declarationsLike(look, /^display$/, /^none$/).length > 0
  if (isHidden || /^(?:hidden|submit|reset|button|image)$/.test(attributeText(element, 'type') ?? '')) return undefined
  const labels = (around: Element): boolean =>
    /^(?:label|Label|FormControl)$/.test(tagOf(around)) || (!isHostTag(tagOf(around)) && hasAttribute(around, 'label'))
  if (ancestorsOf(element).some(labels)) return undefined
  const spelling = (owner: Element, name: string): string | undefined => {
    const value = attributeValue(owner, name)
    return attributeText(owner, name) ?? (value && sourceOf(module, value.node))
  }
  const id = spelling(element, 'id')
  const isComputed = id !== undefined && attributeText(element, 'id') === undefined
  if (
    id !== undefined &&
    module.all('JSXElement').some(other => (isComputed ? hasAttribute(other, 'htmlFor') : spelling(other, 'htmlFor') === id))
  )
    return undefined
  const message = `This <${tag}> has no label, so a screen reader has no name for it.`
  return {
    rule: 'unnamed-control',
    at: element.node.start!,
    message,
    fix: 'Put it inside its <label>, tie the two with id and htmlFor, or add aria-label.',
  }
}

export const controls: Rule = module =>
  module
    .all('JSXElement')
    .flatMap(element =>
      [clickable(element), unnamedButton(element), unnamedControl(element, module)].filter(hit => hit !== undefined),
    )

const NO_OUTLINE = /^outline-(?:none|0|hidden)$/
const drawsFocus = (look: Look, variant: RegExp): boolean =>
  look.classes.some(
    ({ utility, variants }) =>
      variants.some(name => variant.test(name)) && !NO_OUTLINE.test(utility) && !/^(?:ring-0|border-transparent)$/.test(utility),
  )

const canTakeFocus = (element: Element): boolean =>
  hasAttribute(element, 'tabIndex')
    ? !/-/.test(String(attributeValue(element, 'tabIndex')))
    : /^(?:a|button|input|select|textarea|summary)$/i.test(tagOf(element)) || hasAttribute(element, 'contentEditable')

/** `sheets` holds the card's CSS rules, one of which may draw the focus another way. */
export function focusRing(look: Look, sheets: readonly Look[]): Hit[] {
  const removals = [...classesLike(look, NO_OUTLINE), ...declarationsLike(look, /^outline$/, /^(?:none|0)$/)]
  if (removals.length === 0 || /:not\(:focus-visible\)/.test(look.selector ?? '')) return []
  const { element } = look
  if (element && (!canTakeFocus(element) || hasAttribute(element, 'onFocus') || drawsFocus(look, /focus/))) return []
  if (element && ancestorsOf(element).some(around => drawsFocus(lookOf(around), /focus-within|^has-/))) return []
  if (
    sheets.some(
      sheet => sheet.selector!.includes(':focus') && sheet.declarations.some(({ value }) => !/^(?:none|0)$/.test(value)),
    )
  )
    return []
  const fix = 'Leave the outline alone, or draw one: focus-visible:ring-2 focus-visible:ring-accent.'
  return hitsFor('no-focus-ring', removals, 'removes the focus ring, and nothing takes its place.', fix)
}

export const heedsReducedMotion = ({ source }: Card): boolean =>
  Object.values(source.files).some(text => /prefers-reduced-motion|useReducedMotion|reducedMotion/.test(text))

const MOVES = /^(?:transform|translate|rotate|scale)$/
const MOTION_SAYS = 'moves things, even for a reader who has asked for reduced motion.'

/** A fade is no movement, so a CSS animation counts only if the card has keyframes that move. */
export function cssMotion(look: Look, sheets: readonly Look[]): Hit[] {
  if (look.classes.some(({ variants }) => variants.includes('motion-reduce'))) return []
  const classes = classesLike(look, /^(?:animate-(?:spin|ping|bounce)|transition-transform)$/).filter(
    ({ variants }) => !variants.includes('motion-safe'),
  )
  const keyframesMove = sheets.some(
    sheet =>
      /^(?:from|to|[\d.]+%)/.test(sheet.selector!) &&
      declarationsLike(sheet, /^(?:left|top|right|bottom)$/).length + declarationsLike(sheet, MOVES).length > 0,
  )
  const declarations = [
    ...declarationsLike(look, /^transition(?:-property)?$/, /transform/),
    ...(keyframesMove ? declarationsLike(look, /^animation(?:-name)?$/, /^(?!none)./) : []),
  ]
  return [
    ...hitsFor('unguarded-motion', classes, MOTION_SAYS, 'Put motion-safe: before the class.'),
    ...hitsFor('unguarded-motion', declarations, MOTION_SAYS, 'Set it inside @media (prefers-reduced-motion: no-preference).'),
  ]
}

export const libraryMotion: Rule = function* (module, card) {
  if (heedsReducedMotion(card)) return
  for (const element of module.all('JSXElement')) {
    const animate = t.isJSXMemberExpression(tagPath(element).node) ? attributeValue(element, 'animate') : undefined
    if (!animate || !propertiesOf(animate).some(({ node }) => /^(?:x|y|scale[XY]?|rotate[XYZ]?)$/.test(keyName(node.key) ?? '')))
      continue
    const at = attributeOf(element, 'animate')!.node.start!
    yield {
      rule: 'unguarded-motion',
      at,
      message: `This animation ${MOTION_SAYS}`,
      fix: 'Wrap the card in <MotionConfig reducedMotion="user">.',
    }
  }
}
