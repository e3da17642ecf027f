// usePersistedState's values as text. It is JSON, with a tagged object for each thing that JSON would lose:
//
//   { total: NaN, seen: new Set([1]) }   ⇄   {"total":{"$dsh":"Number","value":"NaN"},"seen":{"$dsh":"Set","value":[1]}}

const TAG = '$dsh'

const TYPED_ARRAY = /^(Int(8|16|32)|Uint(8|8Clamped|16|32)|Float(16|32|64)|Big(Int|Uint)64)Array$/

const tagged = (tag: string, value?: unknown): object => ({ [TAG]: tag, value })

/** `plain` is `raw` after its own `toJSON`. An object's undefined field is left out, since it reads the same. */
function replace(raw: unknown, plain: unknown, inList: boolean): unknown {
  if (raw instanceof Date) return tagged('Date', plain)
  if (raw instanceof Set) return tagged('Set', [...raw])
  if (raw instanceof Map) return tagged('Map', [...raw])
  if (raw instanceof RegExp) return tagged('RegExp', [raw.source, raw.flags])
  if (raw instanceof ArrayBuffer) return tagged('ArrayBuffer', [...new Uint8Array(raw)])
  if (ArrayBuffer.isView(raw) && TYPED_ARRAY.test(raw.constructor.name))
    return tagged(raw.constructor.name, [...(raw as Uint8Array)])
  if (typeof plain === 'bigint') return tagged('BigInt', String(plain))
  if (Object.is(plain, -0)) return tagged('Number', '-0')
  if (typeof plain === 'number' && !Number.isFinite(plain)) return tagged('Number', String(plain))
  if (plain === undefined && inList) return tagged('undefined')
  return plain
}

/** Null for what cannot be stored at all, such as a function. */
export function encode(value: unknown): string | null {
  if (value === undefined) return JSON.stringify(tagged('undefined'))
  const text = JSON.stringify(value, function (this: Record<string, unknown>, key, plain: unknown) {
    // A card's own object with the tag's name must not be taken for one of ours.
    if (typeof plain === 'object' && plain !== null && Object.hasOwn(plain, TAG)) return tagged('Object', Object.entries(plain))
    return replace(this[key], plain, Array.isArray(this))
  })
  return text ?? null
}

// oxlint-disable-next-line typescript/no-explicit-any -- each tag has its own kind of value
const REVIVERS = new Map<unknown, (value: any) => unknown>([
  ['Date', value => new Date(value ?? Number.NaN)],
  ['Set', value => new Set(value)],
  ['Map', value => new Map(value)],
  ['RegExp', ([source, flags]) => new RegExp(source, flags)],
  ['ArrayBuffer', value => Uint8Array.from(value).buffer],
  ['BigInt', BigInt],
  ['Number', Number],
  ['Object', Object.fromEntries],
  ['undefined', () => undefined],
])

/** Not a reviver for JSON.parse, which would turn an undefined item into a hole that `map` skips. */
function revive(parsed: unknown): unknown {
  if (typeof parsed !== 'object' || parsed === null) return parsed
  if (Array.isArray(parsed)) return parsed.map(revive)
  const fields = Object.fromEntries(Object.entries(parsed).map(([key, value]) => [key, revive(value)]))
  const tag = fields[TAG]
  if (typeof tag === 'string' && TYPED_ARRAY.test(tag)) return Reflect.get(globalThis, tag).from(fields.value)
  return REVIVERS.has(tag) ? REVIVERS.get(tag)!(fields.value) : fields
}

export function decode(text: string): unknown {
  try {
    return revive(JSON.parse(text))
  } catch {
    // localStorage shares the store, and keeps any text.
    return text
  }
}
