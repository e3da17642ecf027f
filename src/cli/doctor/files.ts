// Reads the JSON and YAML files of a dsh home, which people and other programs edit.
import { readFileSync } from 'node:fs'
import { parseDocument } from 'yaml'

export interface DataFile {
  readonly path: string
  /** Absent if there is no such file. */
  readonly text?: string
  readonly data?: unknown
  /** Why it is there and has no `data`. */
  readonly problem?: string
}

export const BYTE_ORDER_MARK = /^\uFEFF/

/** An expression of dsh's, which only dsh can evaluate, reads as no value. */
const EXPRESSION = { tag: 'tag:yaml.org,2002:js', resolve: (): null => null }

export function parseYaml(text: string): unknown {
  const document = parseDocument(text, { customTags: [EXPRESSION], logLevel: 'silent' })
  if (document.errors[0]) throw new Error(document.errors[0].message.split(':\n')[0])
  return document.toJS()
}

export function readData(path: string): DataFile {
  let text
  try {
    text = readFileSync(path, 'utf8')
    const parse = path.endsWith('.json') ? JSON.parse : parseYaml
    return { path, text, data: parse(text.replace(BYTE_ORDER_MARK, '')) }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    return code === 'ENOENT' || code === 'ENOTDIR' ? { path } : { path, text, problem: message }
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The value at a path of keys, in data of any shape. */
export const dig = (value: unknown, ...keys: readonly string[]): unknown =>
  keys.reduce((found, key) => (isRecord(found) ? found[key] : undefined), value)

export const asText = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined)
export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : [])
export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {})
