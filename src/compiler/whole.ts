// Compiles a complete file: code, JSON or a stylesheet. Throws SourceError.
import { hash } from '../utils/hash.ts'
import { DEFAULT_NAME, HELPERS, type Unit } from '../contract/program.ts'
import { Module } from './Module.ts'
import { isStylesheet } from './resolve.ts'
import { SourceError } from './transform/sucrase.ts'
import { EMPTY_UNIT } from './transform/unit.ts'

export const isCode = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path)

function checkJson(text: string): void {
  try {
    JSON.parse(text)
  } catch (error) {
    const { message } = error as Error
    throw new SourceError(`This is not valid JSON: ${message}`, Number(/position (\d+)/.exec(message)?.[1] ?? 0))
  }
}

/** A file that is not code is one statement, whose default export is its data or its text. */
function assetUnit(path: string, text: string): Unit {
  const literal = JSON.stringify(text)
  const isJson = path.endsWith('.json')
  if (isJson) checkJson(text)
  const value = isJson ? `JSON.parse(${literal})` : isStylesheet(path) ? `${HELPERS}.style(${literal})` : literal
  const code = `var ${DEFAULT_NAME} = ${value}`
  const id = hash(code)
  return { ...EMPTY_UNIT, id, shape: id, code, work: 'values', declares: [DEFAULT_NAME], exports: { default: DEFAULT_NAME } }
}

const offsetOfName = (source: string, name: string): number =>
  Math.max(0, source.search(new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`)))

/** Rejects what sucrase does not check: a name declared twice, or a second default export. */
function checkNames(module: Module): void {
  const seen = new Map<string, string>()
  let hasDefault = false
  for (const { unit, source, start } of module.statements) {
    if (hasDefault && unit.exports.default) throw new SourceError('A module can have only one default export.', start)
    hasDefault ||= unit.exports.default !== undefined
    for (const name of unit.declares) {
      const fail = (message: string): never => {
        throw new SourceError(message, start + offsetOfName(source, name))
      }
      const repeatable = /\b(var|enum)\s/
      if (seen.has(name) && !(repeatable.test(source) && repeatable.test(seen.get(name)!))) fail(`${name} is declared twice.`)
      if (module.context.isImported(name) && unit.uses.includes(name) && !unit.inner.includes(name)) {
        fail(`${name} is both imported and declared here, so it would use itself in place of the import. Rename one of the two.`)
      }
      seen.set(name, source)
    }
  }
}

export function compileWhole(path: string, text: string, earlier: Module | undefined): Module {
  const module = new Module(path)
  if (isCode(path)) {
    module.append(text, 0, earlier)
    checkNames(module)
  } else module.add({ unit: assetUnit(path, text), components: [], source: text, start: 0 })
  return module
}
