// The settings' schema as dsh wants it: in the shape of its schemastery, which a linked plugin could not import.
// Every field takes any value, since a value that the host's validation refused would stop the plugin.
import { DEFAULT_SETTINGS } from '../../../contract/settings.ts'

/** The key by which hosts from 0.1.7 know a live field, and put a new value in it. */
const WRITE = Symbol.for('cosmokit.volatile.write')

interface LiveField {
  get(): unknown
  [WRITE](value: unknown): void
}

type Fields = Record<string, unknown>

function liveField(initial: unknown): LiveField {
  let value = initial
  return { get: () => value, [WRITE]: next => void (value = next) }
}

const isLive = (field: unknown): field is LiveField => WRITE in Object(field)

/** The values that a config holds now. */
export const valuesOf = (config: unknown): Fields =>
  Object.fromEntries(Object.entries(Object(config) as Fields).map(([key, field]) => [key, isLive(field) ? field.get() : field]))

const withDefaults = (config: unknown): Fields => ({ ...DEFAULT_SETTINGS, ...valuesOf(config) })

function field(fallback: unknown): object {
  const node = { type: 'any', meta: { volatile: true, default: fallback } }
  return { ...node, toJSON: () => structuredClone(node) }
}

const dict = Object.fromEntries(Object.entries(DEFAULT_SETTINGS).map(([key, fallback]) => [key, field(fallback)]))

function toJSON(): object {
  const keys = Object.keys(dict)
  const root = { type: 'object', meta: {}, dict: Object.fromEntries(keys.map((key, index) => [key, index + 1])) }
  return JSON.parse(JSON.stringify({ uid: 0, refs: { ...[root, ...Object.values(dict)] } })) as object
}

function validate(config: unknown): { value: Fields } {
  const fields = Object.entries(withDefaults(config)).map(([key, value]) => [
    key,
    Object.hasOwn(dict, key) ? liveField(value) : value,
  ])
  return { value: Object.fromEntries(fields) as Fields }
}

/** The first generation of settings calls it, and the second reads it as a Standard Schema. */
export const Config: (config: unknown) => Fields = Object.assign(withDefaults, {
  type: 'object',
  meta: {},
  dict,
  toJSON,
  '~standard': { version: 1, vendor: 'schemastery', validate },
})
