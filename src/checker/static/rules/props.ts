// Props that a block or a component of the kit does not have, and so drops in silence.
import * as t from '@babel/types'
import { builtInProps } from '../../../assets/builtIn.ts'
import type { KnownProps } from '../../../contract/packages.ts'
import { nearNames } from '../../near.ts'
import type { Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import { attributeText, type Element, hasAttribute, importOf, tagOf, tagPath } from '../tree.ts'
import { didYouMean } from './link.ts'

/** Names that other libraries use for the same thing, and that are not spelled alike. */
const SYNONYMS = [
  'onChange onValueChange onCheckedChange onPressedChange onSelect onReorder onStepChange',
  'onFile onFiles onDrop onUpload onChange',
  'onRowClick onSelect onClick',
  'label title name heading question caption',
  'hint description subtitle help sub',
  'unit prefix suffix currency',
  'digits decimals precision',
  'delta change trend',
  'tone color variant',
  'options items choices steps',
  'rows data items',
  'value checked selected current index step',
  'source code text chart definition value',
  'x xKey xAxis nameKey category',
  'y yKey yKeys yAxis dataKey series',
  'by group groupBy series',
  'type kind',
  'answer correct',
  'before oldValue oldText original old from',
  'after newValue newText modified new to',
  'play autoPlay interval speed',
  'height maxHeight',
  'className class style',
  'disabled isDisabled',
].map(group => group.split(' '))

/** React takes these itself. */
const RESERVED = new Set(['key', 'ref'])
/** A list of props longer than this helps no one. */
const MOST_LISTED = 24

function advice(name: string, { own, inherited }: KnownProps): string {
  const synonyms = SYNONYMS.filter(group => group.includes(name)).flatMap(group => group.filter(other => own.includes(other)))
  const near = [synonyms, nearNames(name, own), nearNames(name, inherited)].find(names => names.length > 0) ?? []
  const listed = own.filter(other => !RESERVED.has(other))
  const all = inherited.length === 0 && listed.length <= MOST_LISTED ? `It takes ${listed.join(', ')}.` : undefined
  return didYouMean([...new Set(near)].slice(0, 2)) ?? all ?? 'Remove it.'
}

/** Radix's controls are not inputs. They accept `onChange`, as any element does, and never call it with their value. */
function hasDeadOnChange(element: Element, { own, inherited }: KnownProps): boolean {
  const real = own.filter(name => /^on(?:Value|Checked|Pressed)Change$/.test(name))
  return inherited.length > 0 && real.length > 0 && !own.includes('placeholder') && !hasAttribute(element, ...real)
}

function* checkElement(element: Element, known: KnownProps): Iterable<Hit> {
  const tag = tagOf(element)
  for (const attribute of element.node.openingElement.attributes) {
    if (!t.isJSXAttribute(attribute) || !t.isJSXIdentifier(attribute.name)) continue
    const { name } = attribute.name
    const at = attribute.start!
    const isPassedOn =
      known.inherited.includes(name) || name.startsWith('data-') || (known.inherited.length > 0 && name.includes('-'))
    if (name === 'onChange' && hasDeadOnChange(element, known)) {
      yield { rule: 'unknown-prop', at, message: `<${tag}> does not report its value to onChange.`, fix: advice(name, known) }
    } else if (!known.own.includes(name) && !isPassedOn && !RESERVED.has(name)) {
      yield { rule: 'unknown-prop', at, message: `<${tag}> has no prop ${name}.`, fix: advice(name, known) }
    }
    const choices = Object.hasOwn(known.choices, name) ? known.choices[name] : undefined
    const value = choices && attributeText(element, name)
    if (choices && value !== undefined && !choices.includes(value)) {
      const fix = didYouMean(nearNames(value, choices).map(choice => `"${choice}"`)) ?? `It is one of ${choices.join(', ')}.`
      yield { rule: 'unknown-prop', at, message: `<${tag}> has no ${name} "${value}".`, fix }
    }
  }
}

export const unknownProps: Rule = function* (module) {
  for (const element of module.all('JSXElement')) {
    const imported = importOf(tagPath(element))
    const known = imported && builtInProps(imported.from, imported.name)
    if (known) yield* checkElement(element, known)
  }
}
