// Names that nothing declares, and text that JSX takes for code.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import globals from 'globals'
import { IMPLICIT_REACT_NAMES } from '../../../contract/implicit.ts'
import { ICONS, LIBRARY_MODULES } from '../../../contract/libraries.ts'
import { nearNames } from '../../near.ts'
import { REACT_MODULES } from '../../../contract/provided.ts'
import type { Card, Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import { type Module, sourceOf } from '../module.ts'
import { bareText, wordAround } from '../syntax/meant.ts'
import { keyName, lastName } from '../tree.ts'
import { didYouMean } from './link.ts'

const AMBIENT = new Set([
  ...Object.keys({ ...globals.builtin, ...globals.browser }),
  ...IMPLICIT_REACT_NAMES,
  'arguments',
  'webkitSpeechRecognition',
])

/** Browser classes that throw when rendered. As a tag, each is an icon or a component whose import was forgotten. */
const isBrowserClass = (name: string): boolean => Object.hasOwn(globals.browser, name) || Object.hasOwn(globals.builtin, name)

const CSS_KEYWORD =
  /^(?:auto|none|bold|center|flex|block|absolute|relative|pointer|hidden|transparent|white|black|red|green|blue)$/

/** Braces that stand against text, and hold what reads as a regex's count or a glob's choices. */
function patternInText({ node, container, key, scope }: NodePath<t.JSXExpressionContainer>, module: Module): Hit | undefined {
  const before = Array.isArray(container) ? container[(key as number) - 1] : undefined
  if (!t.isJSXText(before)) return undefined
  const parts = t.isSequenceExpression(node.expression) ? node.expression.expressions : [node.expression]
  const isCount =
    parts.every(part => t.isNumericLiteral(part)) && (parts.length > 1 || /(?:\\[a-zA-Z]|\[[^\s\]]*\]|\S\))$/.test(before.value))
  const isChoice = parts.length > 1 && parts.every(part => t.isIdentifier(part) || t.isMemberExpression(part))
  const isName =
    t.isIdentifier(node.expression) && !scope.getBinding(node.expression.name) && /(?:\*\.?|\\[a-zA-Z])$/.test(before.value)
  if (!isCount && !isChoice && !isName) return undefined
  return bareText(node.start!, wordAround(module.text, node.start!, node.end!), `${sourceOf(module, node)} as code`)
}

export const patterns: Rule = module =>
  module.all('JSXExpressionContainer').flatMap(braces => patternInText(braces, module) ?? [])

/** Names that the card itself makes global, tests for with `typeof`, or declares in TypeScript's ways, which Babel's scopes lack. */
function provisions(card: Card): Set<string | undefined> {
  const names = Array.from(card.modules.values()).flatMap(({ all }) => [
    ...all('AssignmentExpression').map(({ node: { left } }) =>
      t.isMemberExpression(left) &&
      /^(?:window|globalThis|self)$/.test(lastName(t.isTSAsExpression(left.object) ? left.object.expression : left.object) ?? '')
        ? lastName(left)
        : undefined,
    ),
    ...all('TSEnumDeclaration', 'TSModuleDeclaration').map(({ node }) => keyName(node.id)),
    ...all('TSEnumMember').map(({ node }) => keyName(node.id)),
    ...all('TSParameterProperty').flatMap(({ node }) => Object.keys(t.getBindingIdentifiers(node.parameter))),
    ...all('UnaryExpression').map(({ node }) => (node.operator === 'typeof' ? keyName(node.argument) : undefined)),
  ])
  return new Set(names)
}

function isUse(path: NodePath): boolean {
  if (t.isJSXClosingElement(path.parent) || t.isExportSpecifier(path.parent) || path.parent.type.startsWith('TSQualified'))
    return false
  if (path.isJSXIdentifier() && path.findParent(parent => parent.isJSXClosingElement())) return false
  return (path.key === 'left' && t.isAssignmentExpression(path.parent)) || (path.isReferencedIdentifier() as boolean)
}

/** Modules that export the name. Those that the file already imports come first, and icons last. */
function homesOf(name: string, module: Module, card: Card): string[] {
  const capability = Object.entries(card.packages.capabilities).find(([, names]) => names.includes(name))
  if (capability) return [capability[0]]
  const imported = card.importsOf(module).map(({ specifier }) => specifier)
  const packages = new Set([
    ...imported,
    ...REACT_MODULES,
    ...LIBRARY_MODULES.map(({ specifier }) => specifier).filter(other => other !== ICONS),
    ICONS,
  ])
  const own = card.importsOf(module).filter(({ target }) => target !== undefined && card.exportsOf(target)?.includes(name))
  return [
    ...own.map(({ specifier }) => specifier),
    ...Array.from(packages).filter(specifier => card.packages.exportsOf(specifier)?.includes(name)),
  ]
}

const USUAL_FIXES = new Map([
  ['d3', 'Add: import * as d3 from "d3"'],
  ['_', 'Add: import _ from "lodash"'],
  ['ReactDOM', 'Add: import ReactDOM from "react-dom"'],
  ['process', 'A card runs in a browser, which has no process.'],
  ['require', 'Use import.'],
  ['module', 'Use export default.'],
])

function fixFor(use: NodePath, name: string, module: Module, card: Card): string {
  const text =
    use.key === 'expression' && use.parentPath!.listKey === 'children' ? ` If it is meant as text, write {"{${name}}"}.` : ''
  if (use.key === 'value' && CSS_KEYWORD.test(name)) return `Write "${name}", in quotes.`
  if (USUAL_FIXES.has(name)) return USUAL_FIXES.get(name)!
  const near = didYouMean(nearNames(name, [...Object.keys(use.scope.getAllBindings()), ...IMPLICIT_REACT_NAMES], 2))
  const homes = homesOf(name, module, card).slice(0, 2)
  // Utility libraries export many ordinary words, which are likelier to be a variable.
  const isImportable =
    homes.length > 0 && (/^\p{Lu}/u.test(name) || use.key === 'callee' || name === 'motion' || name === 'toast')
  const imports = isImportable ? `Add: ${homes.map(home => `import { ${name} } from "${home}"`).join(', or ')}` : undefined
  return ([near, imports].filter(Boolean).join(' ') || 'Declare it, or import it.') + text
}

export const unboundNames: Rule = function* (module, card) {
  const provided = provisions(card)
  const unbound = new Map<string, NodePath[]>()
  for (const path of module.all('Identifier', 'JSXIdentifier')) {
    const { name } = path.node
    const isKnown = AMBIENT.has(name) && !(t.isJSXOpeningElement(path.parent) && isBrowserClass(name))
    if (isKnown || provided.has(name) || path.scope.getBinding(name) || !isUse(path)) continue
    const braces = path.findParent(parent => !parent.isExpression())
    if (braces?.isJSXExpressionContainer() && patternInText(braces, module)) continue
    if (!unbound.has(name)) unbound.set(name, [])
    unbound.get(name)!.push(path)
  }
  for (const [name, uses] of unbound) {
    const certain = uses.find(card.runs)
    const use = certain ?? uses[0]!
    const what = AMBIENT.has(name)
      ? `${name} is not imported, so it means the browser's own ${name}, which is no component`
      : `${name} is not defined`
    const message = certain ? `${what}.` : `${what}. The card fails when this runs.`
    yield { rule: 'unbound-name', at: use.node.start!, message, fix: () => fixFor(use, name, module, card), uncertain: !certain }
  }
}

/** A namespace of types alone is dropped with no harm. */
export const namespaces: Rule = function* (module) {
  for (const path of module.all('TSModuleDeclaration')) {
    const holdsValues = module
      .all('VariableDeclaration', 'FunctionDeclaration', 'ClassDeclaration', 'TSEnumDeclaration')
      .some(declaration => declaration.isDescendant(path))
    if (!holdsValues || path.findParent(parent => parent.isTSModuleDeclaration())) continue
    const name = keyName(path.node.id)
    const message = `The namespace ${name} holds values, and a card's compiler drops namespaces.`
    yield {
      rule: 'namespace',
      at: path.node.start!,
      message,
      fix: `Use a plain object, const ${name} = { … }, or top-level declarations.`,
    }
  }
}
