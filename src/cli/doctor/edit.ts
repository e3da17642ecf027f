// Changes one value in JSON or YAML text, and leaves every other character as it was. JSON is read as the YAML that it also is.
import { isMap, isPair, isScalar, isSeq, parseDocument, type Node, type Pair, type YAMLMap, type YAMLSeq } from 'yaml'
import { BYTE_ORDER_MARK } from './files.ts'

export type Path = readonly (string | number)[]
type Span = readonly [start: number, end: number]

// A line break in place of a byte order mark keeps every offset.
const nodeAt = (text: string, path: Path): Node | undefined =>
  parseDocument(text.replace(BYTE_ORDER_MARK, '\n'), { uniqueKeys: false }).getIn(path, true) as Node | undefined

const splice = (text: string, [start, end]: Span, inserted: string): string => text.slice(0, start) + inserted + text.slice(end)

function spanOf(item: unknown): Span {
  if (isPair(item)) return [spanOf(item.key)[0], spanOf(item.value ?? item.key)[1]]
  const [start, end] = (item as Node).range!
  return [start, end]
}

const lineStart = (text: string, at: number): number => text.lastIndexOf('\n', at - 1) + 1 || Number(BYTE_ORDER_MARK.test(text))

/** Adds a member to a JSON object or array, laid out like the file. `key` is left out for an array. */
function append(text: string, parent: YAMLMap | YAMLSeq, value: unknown, key?: string): string {
  const [, newline = '', unit = ''] = /(\r?\n)([ \t]*)\S/.exec(text) ?? []
  const member = (lead: string): string =>
    lead +
    (key === undefined ? '' : `${JSON.stringify(key)}:${/":\s/.test(text) ? ' ' : ''}`) +
    JSON.stringify(value, null, lead.includes('\n') ? unit : '').replaceAll('\n', lead)

  const last = parent.items.at(-1)
  if (last !== undefined) {
    const [start, end] = spanOf(last)
    return splice(text, [end, end], `,${member(text.slice(text.slice(0, start).trimEnd().length, start))}`)
  }
  const [open, close] = spanOf(parent)
  const margin = newline && newline + /^[ \t]*/.exec(text.slice(lineStart(text, open)))![0]
  return splice(text, [open + 1, close - 1], member(margin && margin + unit) + margin)
}

/** Replaces the value at `path`. In JSON, it and the objects that lead to it are added if they are missing. */
export function withValue(text: string, path: Path, value: unknown): string {
  const present = nodeAt(text, path)
  if (present) return splice(text, spanOf(present), JSON.stringify(value))
  const key = String(path.at(-1))
  const parent = nodeAt(text, path.slice(0, -1))
  return isMap(parent) ? append(text, parent, value, key) : withValue(text, path.slice(0, -1), { [key]: value })
}

/** Appends to the JSON array at `path`. */
export function withItem(text: string, path: Path, value: unknown): string {
  const list = nodeAt(text, path)
  return isSeq(list) ? append(text, list, value) : withValue(text, path, [value])
}

/** Removes the span, and its line too unless a comment is left there. */
function cutLine(text: string, [start, end]: Span): string {
  const [rest = '', newline] = /^[ \t]*(\r?\n|$)?/.exec(text.slice(end))!
  return splice(text, [newline === undefined ? start : lineStart(text, start), end + rest.length], '')
}

/** Removes the key at `path`. */
export function without(text: string, path: Path): string {
  const parent = nodeAt(text, path.slice(0, -1))
  if (!isMap(parent)) return text
  const keyed = (map: YAMLMap, key: unknown): Pair | undefined =>
    map.items.find(pair => isScalar(pair.key) && pair.key.value === key)
  const pair = keyed(parent, path.at(-1))
  if (!pair) return text
  const [start, end] = spanOf(pair)

  if (parent.flow) {
    const at = parent.items.indexOf(pair)
    const [before, after] = [parent.items[at - 1], parent.items[at + 1]]
    if (after) return splice(text, [start, spanOf(after)[0]], '')
    if (before) return splice(text, [spanOf(before)[1], end], '')
    const [open, close] = spanOf(parent)
    return splice(text, [open + 1, close - 1], '')
  }
  // A block with no entries would read as null, so its own key goes too.
  const outer = nodeAt(text, path.slice(0, -2))
  const heading = parent.items.length === 1 && isMap(outer) ? keyed(outer, path.at(-2)) : undefined
  const cut = cutLine(text, [start, end])
  return heading ? cutLine(cut, [spanOf(heading.key)[0], text.indexOf(':', spanOf(heading.key)[1]) + 1]) : cut
}
