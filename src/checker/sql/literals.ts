// Finds the queries of a card whose SQL and tables can be read off its source.
import type { NodePath } from '@babel/traverse'
import type { CardSource } from '../../contract/source.ts'
import type { QueryOptions } from '../../sql/plan.ts'
import { readModule } from '../static/module.ts'

export interface LiteralQuery {
  readonly file: string
  readonly sql: string
  /** Without `params`, whose values are not known. */
  readonly options: QueryOptions
  /** The offset in the file of the SQL's first character, or of its expression if `isVerbatim` is false. */
  readonly at: number
  readonly isVerbatim: boolean
}

const isQuery = (callee: NodePath): boolean =>
  ['query', 'useQuery'].some(name => callee.referencesImport('$dsh/data', name)) ||
  (callee.isMemberExpression() && callee.get('object').referencesImport('$dsh/data', 'default'))

/** Undefined unless all of them but `params` and `signal` are constants. */
function optionsOf(path?: NodePath): QueryOptions | undefined {
  if (!path) return {}
  if (!path.isObjectExpression()) return undefined
  const options: Record<string, unknown> = {}
  for (const property of path.get('properties')) {
    if (!property.isObjectProperty() || property.node.computed) return undefined
    const { key } = property.node
    const name = String('name' in key ? key.name : 'value' in key && key.value)
    if (name === 'params' || name === 'signal') continue
    const { confident, value } = property.get('value').evaluate()
    if (!confident) return undefined
    options[name] = value
  }
  return options
}

/** `others` counts the queries that are put together as the card runs. */
export function literalQueries({ files }: CardSource): { queries: LiteralQuery[]; others: number } {
  const queries: LiteralQuery[] = []
  let others = 0
  for (const [file, text] of Object.entries(files).filter(([, text]) => text.includes('$dsh/data'))) {
    for (const call of readModule(file, text).module?.all('CallExpression') ?? []) {
      const [first, second] = call.get('arguments')
      if (!first || !isQuery(call.get('callee'))) continue
      const { confident, value: sql } = first.evaluate()
      const options = optionsOf(second)
      if (!confident || typeof sql !== 'string' || !options) {
        others++
        continue
      }
      const written = text.indexOf(sql, first.isIdentifier() ? 0 : first.node.start!)
      queries.push({ file, sql, options, at: written < 0 ? first.node.start! : written, isVerbatim: written >= 0 })
    }
  }
  return { queries, others }
}
