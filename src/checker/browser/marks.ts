// Gives each element in a card's source an attribute that names its place, so that what is seen on screen has a line.
// Unlike the compiler's sites, a mark is the same in every prefix of a stream, which is how a replay recognises a remount.
//
//   <p className="x">  →  <p data-lui="7" className="x">
import type { NodePath } from '@babel/traverse'
import type * as t from '@babel/types'
import { Lines, type Place } from '../static/lines.ts'
import { readModule } from '../static/module.ts'
import { importOf } from '../static/tree.ts'
import { byteLength, LIMITS } from '../../contract/limits.ts'
import { MARK } from '../../contract/probes.ts'
import type { CardSource, Position } from '../../contract/source.ts'

/** A place in the card's own source, with its excerpt. */
export interface Origin extends Place {
  readonly file: string
  readonly component?: string
}

export interface Marked {
  readonly source: CardSource
  /** Without a mark, the start of the card. */
  readonly originOf: (mark: number | undefined) => Origin
  /** The origin of a position in the marked source. */
  readonly unmark: (position: Position) => Origin
  /** The marked entry, cut where the card's own is cut at `length`. */
  readonly prefix: (length: number) => string
}

interface Insertion {
  readonly at: number
  readonly text: string
}

/** Components from these modules pass unknown props on to a DOM element. Others get no mark, as it could break them. */
const FORWARDS = /^(?:@\/components\/ui\/|lucide-react$)/
const MOTION = /^(?:motion|m)$/

function takesMark(name: NodePath<t.JSXOpeningElement['name']>): boolean {
  if (name.isJSXIdentifier()) return /^[a-z]/.test(name.node.name) || FORWARDS.test(importOf(name)?.from ?? '')
  return name.isJSXMemberExpression() && MOTION.test(importOf(name.get('object'))?.name ?? '')
}

function componentOf(path: NodePath): string | undefined {
  const names = path.getAncestry().map(({ node }) => (node as { id?: Partial<t.Identifier> | null }).id?.name ?? '')
  return names.find(name => /^\p{Lu}/u.test(name)) ?? names.findLast(name => name !== '')
}

const insert = (text: string, insertions: readonly Insertion[]): string =>
  insertions.map(({ at, text: added }, index) => text.slice(insertions[index - 1]?.at ?? 0, at) + added).join('') +
  text.slice(insertions.at(-1)?.at ?? 0)

/** Marks change no line. A card that they would take past the size limit gets none. */
export function markCard(card: CardSource): Marked {
  const origins: Origin[] = []
  const insertions = new Map<string, Insertion[]>()
  const lines = new Map(Object.entries(card.files).map(([file, text]) => [file, new Lines(text)]))
  const originAt = (file: string, offset: number): Origin => ({ file, ...lines.get(file)!.placeOf(offset) })

  for (const [file, text] of Object.entries(card.files)) {
    const tags = /\.(?:tsx|jsx?)$/.test(file) ? (readModule(file, text).module?.all('JSXOpeningElement') ?? []) : []
    const marks = tags
      .filter(tag => takesMark(tag.get('name')))
      .map((tag): Insertion => {
        const mark = origins.push({ ...originAt(file, tag.node.start!), component: componentOf(tag) }) - 1
        return { at: (tag.node.typeParameters ?? tag.node.name).end!, text: ` ${MARK}="${mark}"` }
      })
    insertions.set(
      file,
      marks.sort((a, b) => a.at - b.at),
    )
  }

  const markedText = (file: string, length = Infinity): string =>
    insert(card.files[file]!.slice(0, length), insertions.get(file)?.filter(({ at }) => at < length) ?? [])
  const markAll = (): Record<string, string> => Object.fromEntries(Object.keys(card.files).map(file => [file, markedText(file)]))
  if (byteLength(Object.values(markAll()).join('')) > LIMITS.sourceBytes) insertions.clear()
  const files = markAll()

  return {
    source: { ...card, files },
    originOf: mark => origins[mark ?? -1] ?? originAt(card.entry, 0),
    unmark({ file, line, column }) {
      if (!lines.has(file)) return originAt(card.entry, 0)
      let offset = new Lines(files[file]!).offsetOf(line, column)
      for (const { at, text } of insertions.get(file) ?? []) if (at < offset) offset = Math.max(at, offset - text.length)
      return originAt(file, offset)
    },
    prefix: length => markedText(card.entry, length),
  }
}
