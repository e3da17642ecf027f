// JSON that can hold bytes. The node half and a frame each convert; the page between them sees only JSON.
//   pack({ data: Uint8Array.of(1, 2) })  →  { data: { '$dsh:bytes': 'AQI=' } }
const TAG = '$dsh:bytes'

/** For code that has bytes as base64 already, or wants them so. */
export const packBase64 = (base64: string): unknown => ({ [TAG]: base64 })
export const base64Of = (packed: unknown): string => String(Object(packed)[TAG])

export interface Base64 {
  readonly encode: (bytes: Uint8Array) => string
  readonly decode: (text: string) => Uint8Array
}

export interface JsonBytes {
  /** Throws for a value that JSON cannot hold, such as a cycle or a BigInt. `undefined` becomes null. */
  readonly pack: (value: unknown) => unknown
  readonly unpack: (packed: unknown) => unknown
}

export function jsonBytes({ encode, decode }: Base64): JsonBytes {
  // It reads `this[key]`, because a Buffer's own toJSON has already replaced `value`.
  function replacer(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const raw = this[key]
    return raw instanceof Uint8Array ? { [TAG]: encode(raw) } : value
  }

  function unpack(packed: unknown): unknown {
    if (typeof packed !== 'object' || packed === null) return packed
    if (Array.isArray(packed)) return packed.map(unpack)
    if (TAG in packed) return decode(String(packed[TAG]))
    return Object.fromEntries(Object.entries(packed).map(([key, value]) => [key, unpack(value)]))
  }

  function pack(value: unknown): unknown {
    if (typeof value === 'string') return value
    return value instanceof Uint8Array ? { [TAG]: encode(value) } : JSON.parse(JSON.stringify(value, replacer) ?? 'null')
  }
  return { pack, unpack }
}
