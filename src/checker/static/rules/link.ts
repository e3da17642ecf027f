// Imports that lead nowhere, and a card with nothing to render.
import { ICONS, LIBRARY_MODULES } from '../../../contract/libraries.ts'
import { nearNames } from '../../near.ts'
import { isProvided, REACT_MODULES } from '../../../contract/provided.ts'
import { findBuiltIn, plainSpecifier } from '../../../compiler/specifiers.ts'
import { isRelative, isStylesheet } from '../../../compiler/resolve.ts'
import { type Card, type Import, type ImportedName, isComponentName, membersOf, type Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import { quoted } from '../lines.ts'
import type { Module } from '../module.ts'
import { replacementFor } from './removed.ts'

const BUILT_IN = [...REACT_MODULES, ...LIBRARY_MODULES.flatMap(({ specifier, aliases = [] }) => [specifier, ...aliases])]
const NODE_MODULE = /^node:|^(?:fs|child_process|os|net|http|https|worker_threads)(?:\/|$)/
/** A project's own path alias, which no registry knows. */
const PATH_ALIAS = /^[@~]\//

export const didYouMean = (names: readonly string[]): string | undefined =>
  names.length > 0 ? `Did you mean ${names.join(' or ')}?` : undefined

const nearPaths = (specifier: string, known: readonly string[]): string | undefined =>
  didYouMean(nearNames(specifier, known).map(name => `"${name}"`))

/** Whether only the `cdn` setting can supply it. */
export const needsCdn = ({ specifier }: Import, { packages }: Card): boolean =>
  ![isRelative, isProvided, packages.exportsOf].some(answers => answers(specifier)) &&
  !specifier.startsWith('$dsh/') &&
  !NODE_MODULE.test(specifier) &&
  !PATH_ALIAS.test(specifier)

/** How `importer` would spell `file`. */
function spelling(file: string, importer: string): string {
  const from = importer.split('/').slice(0, -1)
  const to = file.replace(/(?:\/index)?\.[jt]sx?$/, '').split('/')
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) [from, to].forEach(steps => steps.shift())
  return (from.length > 0 ? '../'.repeat(from.length) : './') + to.join('/')
}

function missingFile({ specifier, at }: Import, { file }: Module, { source }: Card): Hit {
  const message = `"${quoted(specifier)}" is not one of this card's files.`
  if (isStylesheet(specifier))
    return { rule: 'missing-stylesheet', at, message, fix: 'Remove the import, and style with classes.' }
  const others = Object.keys(source.files).flatMap(other => (other === file ? [] : [spelling(other, file)]))
  const stem = (path: string): string => path.replace(/^.*\/|\.[jt]sx?$/g, '').toLowerCase()
  const namesakes = others.filter(other => stem(other) === stem(specifier)).map(other => `"${other}"`)
  const [, id] = /^(.+)\.ui4a\.tsx$/.exec(source.entry) ?? []
  const advice = id
    ? `Write that file if it is still to come. This canvas's modules live in ${id}/, and nothing outside that folder resolves.`
    : 'An inline card is one module: put that code in the card itself.'
  return { rule: 'unknown-module', at, message, fix: didYouMean(namesakes) ?? nearPaths(specifier, others) ?? advice }
}

function missingModule(imported: Import, card: Card): Hit | undefined {
  const { specifier, at } = imported
  const { capabilities } = card.packages
  const hit = (message: string, fix: string): Hit => ({
    rule: 'unknown-module',
    at,
    message: `"${quoted(specifier)}" ${message}`,
    fix,
  })
  const near = nearPaths(specifier, [...BUILT_IN, ...Object.keys(capabilities)])
  if (specifier.startsWith('$dsh/')) {
    const home = Object.keys(capabilities).find(module => imported.names.some(({ name }) => capabilities[module]!.includes(name)))
    return hit('is not a capability.', home ? `Did you mean "${home}"?` : `They are ${Object.keys(capabilities).join(', ')}.`)
  }
  if (NODE_MODULE.test(specifier)) return hit("is Node's, and a card runs in a browser.", 'Use "$dsh/fs" or "$dsh/exec".')
  if (PATH_ALIAS.test(specifier)) {
    const siblings = BUILT_IN.filter(name => PATH_ALIAS.test(name))
    const last = (path: string): string => path.slice(path.lastIndexOf('/') + 1)
    const meant = nearNames(last(specifier), siblings.map(last))
    const fix = didYouMean(siblings.filter(name => meant.includes(last(name))).map(name => `"${name}"`))
    return hit('is not part of the component kit.', fix ?? `Write it in the card. The kit has ${siblings.map(last).join(', ')}.`)
  }
  if (card.packages.cdn) return undefined
  return hit('is not built in, and the setting cdn is off.', near ?? 'Use a built-in library, or write it in the card.')
}

function missingExport({ name, at, uses }: ImportedName, imported: Import, offered: readonly string[], card: Card): Hit {
  const { specifier, target } = imported
  const { capabilities } = card.packages
  const named = offered.filter(other => other !== 'default')
  const near = didYouMean(nearNames(name, named))
  if (findBuiltIn(specifier)?.module === ICONS && isComponentName(name)) {
    const message = `${ICONS} has no icon ${name}, so a placeholder is drawn.`
    return { rule: 'unknown-icon', at, message, fix: near ?? 'Pick an icon that exists.' }
  }
  const home = Object.keys(capabilities).find(module => capabilities[module]!.includes(name))
  const asDefault = target !== undefined && offered.includes('default') && 'It has a default export: import that without braces.'
  const listed = named.length > 0 && named.length <= 12 && `It exports ${named.join(', ')}.`
  const advice =
    name === 'default' ? `Import by name, in braces. ${listed || ''}`.trim() : asDefault || listed || 'Use an export that exists.'
  const isOurs = target !== undefined || specifier.startsWith('$dsh/')
  return {
    rule: 'unknown-export',
    at,
    message: `"${specifier}" has no ${name === 'default' ? 'default export' : `export ${name}`}.`,
    fix: replacementFor(specifier, name) ?? (home && `Import it from "${home}".`) ?? near ?? advice,
    // A card written for another version of a library may name what it never gets to use.
    uncertain:
      !isOurs &&
      !uses.some(
        use => card.runs(use) && /^(?:JSXOpeningElement|(?:Call|New|Member|JSXMember)Expression)$/.test(use.parent.type),
      ),
  }
}

function* unknownExports(imported: Import, offered: readonly string[], card: Card): Iterable<Hit> {
  const isCapability = imported.specifier.startsWith('$dsh/')
  // A package's default import falls back to the whole module.
  const hasDefault = imported.target === undefined
  for (const name of imported.names) {
    const whole =
      name.name === '*' || (name.name === 'default' && (isCapability || plainSpecifier(imported.specifier) === 'react'))
    for (const member of whole ? membersOf(name) : [name])
      if (!offered.includes(member.name) && !(hasDefault && member.name === 'default'))
        yield missingExport(member, imported, offered, card)
  }
}

export const link: Rule = function* (module, card) {
  for (const imported of card.importsOf(module)) {
    const { specifier, target, dynamic } = imported
    const builtIn = card.packages.exportsOf(specifier)
    const offered = target === undefined ? builtIn : card.exportsOf(target)
    if (offered) yield* unknownExports(imported, offered, card)
    if (offered || target !== undefined) continue
    const hit = isRelative(specifier) ? missingFile(imported, module, card) : missingModule(imported, card)
    if (hit) yield { ...hit, uncertain: dynamic }
  }
}

export const root: Rule = function* (module, { source, exportsOf, fault }) {
  const offered = exportsOf(module.file)
  if (module.file !== source.entry || !offered || offered.includes('default')) return
  const components = offered.filter(isComponentName)
  // Which of the named exports can be the root is for the compiler to say. It places that fault at the very start.
  const isRefused = fault?.kind === 'link' && fault.position?.line === 1 && fault.position.column === 1
  if (offered.length > 0 && !isRefused) return
  const declared = Object.values(module.program.scope.bindings).filter(
    ({ kind, identifier }) => kind !== 'module' && isComponentName(identifier.name),
  )
  const likeliest = (
    declared.findLast(({ referencePaths }) => referencePaths.every(use => use.isDeclaration())) ?? declared.at(-1)
  )?.identifier
  const message =
    components.length > 1
      ? 'Several components are exported, and none is the default.'
      : 'No component is exported, so there is nothing to render.'
  const fix = likeliest ? `Add: export default ${likeliest.name}` : 'Write: export default function Card() { return … }'
  yield { rule: 'no-root', at: likeliest?.start ?? 0, message, fix }
}
