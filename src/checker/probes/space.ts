// The two hints about room: UNUSED width, and STRETCHED rows.
import { type Hit, type Probe, px } from './hit.ts'
import { around, contentOf, heightOf, isPainted, widthOf } from './scene.ts'
import { familiesIn } from './structure.ts'

/** A narrower card has no room to spare. */
const WIDE = 600
/** A card that is not this high has nothing that could go side by side. */
const TALL = 96

export const unused: Probe = scene => {
  const content = contentOf(scene)
  if (scene.width < WIDE || content.length === 0) return []
  const rect = around(content.map(piece => piece.rect))
  const offset = scene.width - widthOf(rect)
  if (offset < scene.width * 0.55 || heightOf(rect) < TALL) return []
  const message = `The content leaves ${px(offset)} of the card's ${px(scene.width)} empty.`
  const fix = 'Let it use the width (w-full), or put its parts side by side in a wide card (@[30rem]:grid-cols-2).'
  return [
    {
      rule: 'UNUSED',
      element: scene.root.firstElementChild ?? scene.root,
      edge: 'right',
      term: 'max-width',
      offset,
      message,
      fix,
      rect,
    },
  ]
}

export const stretched: Probe = scene => {
  if (scene.width < WIDE) return []
  const content = contentOf(scene)

  /** The widest gap in a row that has no line or band for the eye to follow. */
  function gapIn(row: Element): number {
    const isRuled = [row, ...row.children].some(
      part => isPainted(scene.style(part)) && widthOf(scene.rect(part)) > scene.width / 3,
    )
    if (isRuled || !scene.isVisible(row) || heightOf(scene.rect(row)) > TALL) return 0
    const rects = content
      .filter(({ element }) => row.contains(element))
      .map(({ rect }) => rect)
      .sort((a, b) => a.left - b.left)
    return Math.max(0, ...rects.slice(1).map((rect, index) => rect.left - around(rects.slice(0, index + 1)).right))
  }

  return scene.elements.flatMap(familiesIn).flatMap((rows): Hit[] => {
    const gaps = rows
      .slice(0, 20)
      .map(gapIn)
      .filter(gap => gap > scene.width * 0.6)
    if (gaps.length < 3) return []
    const offset = Math.min(...gaps)
    const message = `In ${gaps.length} rows, ${px(offset)} of nothing lie between a label and its value.`
    const fix = 'Limit the width of the rows (max-w-md), or give each a line to follow (divide-y).'
    return [
      {
        rule: 'STRETCHED',
        element: rows[0]!,
        edge: 'right',
        term: 'max-width',
        offset,
        message,
        fix,
        rect: around(rows.map(scene.rect)),
      },
    ]
  })
}
