// OFF-RAIL: an element a little off the line that its peers' edges or centres share.
import type { Edge } from '../../contract/probes.ts'
import { type Hit, type Probe, px } from './hit.ts'
import { around, isFloating, isTransformed, MIN_OFFSET, type Rect } from './scene.ts'
import { childrenOf, familiesIn } from './structure.ts'

/** An offset of this many pixels or more is taken for a deliberate indent. */
const INDENT = 12
const SAME = 0.75

type Alignments = readonly (readonly [Edge, (rect: Rect) => number])[]

const VERTICAL_LINES: Alignments = [
  ['left', rect => rect.left],
  ['right', rect => rect.right],
  ['centre', rect => (rect.left + rect.right) / 2],
]
const HORIZONTAL_LINES: Alignments = [
  ['top', rect => rect.top],
  ['bottom', rect => rect.bottom],
  ['middle', rect => (rect.top + rect.bottom) / 2],
]

interface Peer {
  readonly element: Element
  readonly rect: Rect
}

/** The peers that miss the line which most of them keep. None, if there is a line that all of them keep. */
function misaligned(peers: readonly Peer[], alignments: Alignments): Hit[] {
  if (peers.length < 3) return []
  const lines = alignments.map(([edge, at]) => {
    const values = peers.map(({ rect }) => at(rect))
    const line = values.toSorted((a, b) => a - b)[values.length >> 1]!
    const offsets = values.map(value => Math.abs(value - line))
    return { edge, offsets, kept: offsets.filter(offset => offset <= SAME).length }
  })
  const { edge, offsets, kept } = lines.reduce((best, next) => (next.kept > best.kept ? next : best))
  if (kept < (peers.length * 2) / 3 || offsets.some(offset => offset >= INDENT)) return []
  if (lines.some(line => line.offsets.every(offset => offset <= MIN_OFFSET))) return []
  return peers.flatMap(({ element, rect }, index): Hit[] => {
    const offset = offsets[index]!
    if (offset <= MIN_OFFSET) return []
    const message = `Its ${edge} is ${px(offset)} off the line that ${kept} of its peers keep.`
    const fix = 'Give it the margin, padding and border width of its peers, or give the column one width.'
    return [{ rule: 'OFF-RAIL', element, edge, term: 'margin', offset, message, fix, rect }]
  })
}

export const offRail: Probe = scene => {
  const { style, rect } = scene
  const texts = new Map(scene.texts.map(leaf => [leaf.element, leaf]))
  const isInFlow = (element: Element): boolean =>
    scene.isVisible(element) &&
    !isFloating(style(element)) &&
    !/^matrix\((?!1, 0, 0, 1,)|3d/.test(style(element).transform) &&
    style(element).scale === 'none' &&
    style(element).rotate === 'none'
  const boxes = (elements: readonly Element[]): Peer[] => elements.map(element => ({ element, rect: rect(element) }))

  /** Rows that line up may still hold parts that do not. Only the first such part is reported, since it pushes the rest. */
  function columns(rows: readonly Element[]): Hit[] {
    const own = misaligned(boxes(rows), VERTICAL_LINES)
    if (own.length > 0 || rows.length < 3) return own
    const parts = rows.map(row => childrenOf(row).filter(isInFlow))
    if (parts.every(list => list.length === 0)) {
      const written = rows.flatMap(element => (texts.has(element) ? [{ element, rect: around(texts.get(element)!.lines) }] : []))
      return misaligned(written, VERTICAL_LINES)
    }
    const shapes = Map.groupBy(parts, list => list.map(part => part.localName).join())
    for (const alike of shapes.values()) {
      for (const index of alike[0]!.keys()) {
        const column = alike.map(list => list[index]!)
        // What follows words, or is pushed by them, goes where the words end.
        const isRunOn = column.some(part => style(part).display.startsWith('inline') || isTransformed(style(part)))
        const isPushed = index > 0 && new Set(alike.map(list => Math.round(rect(list[index - 1]!).right))).size > 1
        const found = isRunOn || (isPushed && alike.length < 5) ? [] : columns(column)
        if (found.length > 0) return found
      }
    }
    return []
  }

  return scene.elements.flatMap(parent =>
    familiesIn(parent).flatMap(family => {
      const rows = family.filter(row => isInFlow(row) && style(row).display !== 'inline')
      const follows = (gap: (before: Rect, after: Rect) => number): boolean =>
        rows.every((row, index) => index === 0 || gap(rect(rows[index - 1]!), rect(row)) > -MIN_OFFSET)
      if (follows((before, after) => after.top - before.bottom) && !follows((before, after) => after.left - before.right))
        return columns(rows)
      const isLevel = follows((before, after) => after.left - before.right) && !style(parent).alignItems.includes('baseline')
      return isLevel ? misaligned(boxes(rows), HORIZONTAL_LINES) : []
    }),
  )
}
