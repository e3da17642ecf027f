// Asks TypeScript for the props of each block and kit component, so that the checker's list cannot differ from the code.
import { resolve } from 'node:path'
import { API, SignatureKind, SymbolFlags, type Checker, type Symbol as Declared, type Type } from 'typescript/sync'
import { BLOCKS_MODULE } from '../../../src/contract/blocks.ts'
import { KIT_COMPONENTS } from '../../../src/contract/libraries.ts'
import type { ComponentProps, PropsManifest } from '../../../src/contract/packages.ts'

export const BLOCK_TYPES = 'types/ui.d.ts'
/** A plain `div`, whose props are those that every element takes. */
const PLAIN_ELEMENT = { file: 'card', name: 'CardContent' }

const kitFile = (name: string): string => resolve(`src/frame/kit/${name}.tsx`)
const membersOf = (type: Type): readonly Type[] => (type.isUnionType() ? type.getTypes() : [type])

/** Undefined for an export that is not a component. A union of props has the props of all its members. */
function propsOf(checker: Checker, exported: Declared): Declared[] | undefined {
  const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
  if (!/^[A-Z]/.test(exported.name) || !(symbol.flags & SymbolFlags.Value)) return undefined
  const [signature] = checker.getSignaturesOfType(checker.getTypeOfSymbol(symbol), SignatureKind.Call)
  if (!signature?.getParameters().length) return undefined
  const props = membersOf(checker.getParameterType(signature, 0)).flatMap(member => checker.getPropertiesOfType(member))
  return props.length > 0 ? props : undefined
}

/** The props that take only a few fixed strings, with those strings. */
function choicesOf(checker: Checker, props: readonly Declared[]): ComponentProps['choices'] {
  return Object.fromEntries(
    props.flatMap(prop => {
      const members = membersOf(checker.getNonNullableType(checker.getTypeOfSymbol(prop)))
      const strings = members.flatMap(member => (member.isStringLiteralType() ? [member.value] : []))
      return strings.length === members.length ? [[prop.name, strings]] : []
    }),
  )
}

export function readProps(): PropsManifest {
  const api = new API({ cwd: process.cwd() })
  try {
    const { checker, program } = api.createSnapshot({ openProjects: [resolve('tsconfig.json')] }).getProjects()[0]!
    const exportsOf = (name: string): readonly Declared[] =>
      checker.getExportsOfModule(checker.getSymbolOfSourceFile(kitFile(name))!)
    const namesOf = (props: readonly Declared[]): string[] => [...new Set(props.map(prop => prop.name))]
    const element = new Set(
      namesOf(
        propsOf(
          checker,
          exportsOf(PLAIN_ELEMENT.file).find(({ name }) => name === PLAIN_ELEMENT.name)!,
        )!,
      ),
    )

    function describe(exports: readonly Declared[], isBlock: boolean): Record<string, ComponentProps> {
      const entries = exports.flatMap((exported): [string, ComponentProps][] => {
        const props = propsOf(checker, exported)
        if (props === undefined) return []
        const names = namesOf(props)
        const isElement = names.filter(name => element.has(name)).length > element.size / 2
        const own = isElement ? names.filter(name => !element.has(name)) : names
        return [[exported.name, { own, isElement, choices: isBlock ? choicesOf(checker, props) : {} }]]
      })
      return Object.fromEntries(entries)
    }

    const declaration = program.getSourceFile(resolve(BLOCK_TYPES))!.statements[0] as unknown as { name: never }
    const blocks = checker.getExportsOfModule(checker.getSymbolAtLocation(declaration.name)!)
    const kit = KIT_COMPONENTS.map(name => [`@/components/ui/${name}`, describe(exportsOf(name), false)] as const)
    return { element: [...element], modules: { [BLOCKS_MODULE]: describe(blocks, true), ...Object.fromEntries(kit) } }
  } finally {
    api.close()
  }
}
