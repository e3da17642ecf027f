// Styling that does not belong in a card: it fights the host's theme, type or layout.
import * as t from '@babel/types'
import type { Rule } from '../card.ts'
import type { Hit, RuleId } from '../catalogue.ts'
import { quoted } from '../lines.ts'
import { classesLike, type ClassName, type Declaration, declarationsLike, type Look, lookOf, styleObjects } from '../looks.ts'
import { sourceOf } from '../module.ts'
import {
  ancestorsOf,
  attributeText,
  attributeValue,
  childrenOf,
  type Element,
  hasAttribute,
  hasSpread,
  importOf,
  isHostTag,
  keyName,
  propertiesOf,
  tagOf,
  tagPath,
} from '../tree.ts'

export type Styling = ClassName | Declaration

export const shown = (styling: Styling): string =>
  quoted('utility' in styling ? [...styling.variants, styling.utility].join(':') : `${styling.property}: ${styling.value}`)

export const hitsFor = (rule: RuleId, found: readonly Styling[], says: string, fix: string): Hit[] =>
  found.map(styling => ({ rule, at: styling.at, message: `${shown(styling)} ${says}`, fix }))

const VIEWPORT_UNIT = /\d[dsl]?v(?:h|w|min|max)(?![a-z])(?<!url\([^)]*)/
const FILL = /^background(?:-color)?$/

const viewportUnits = (look: Look): Hit[] =>
  hitsFor(
    'viewport-unit',
    [
      ...classesLike(look, /^(?:(?:min|max)-)?(?:[hw]|size)-(?:screen|[dsl]v[hw])$/),
      ...classesLike(look, VIEWPORT_UNIT),
      ...declarationsLike(look, /^/, VIEWPORT_UNIT),
    ],
    'measures the window, and a card has none: its frame is as high as what it holds.',
    'Let the content set the height, or use rem, % or cqw.',
  )

const fixedPosition = (look: Look): Hit[] =>
  hitsFor(
    'fixed-position',
    [...classesLike(look, /^fixed$/), ...declarationsLike(look, /^position$/, /^fixed$/)],
    "pins to the card's own frame and adds no height, so a short card cuts it off.",
    'Use absolute inside a relative parent, or the Dialog of "@/components/ui/dialog".',
  )

function isLight(colour: string): boolean {
  const hex = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(colour)?.[1]
  const fromHex = hex?.match(hex.length === 3 ? /./g : /../g)?.map(digits => parseInt(digits.padEnd(2, digits), 16))
  const channels =
    fromHex ?? /^rgba?\((\d+)[ ,]+(\d+)[ ,]+(\d+)(?:[ ,/]+(?:1|0?\.[89]\d*))?\)$/.exec(colour)?.slice(1).map(Number)
  return channels ? Math.min(...channels) >= 0xd8 : /^(?:white|whitesmoke|snow|ivory|ghostwhite)$/i.test(colour)
}

const LIGHT_CLASS =
  /^bg-(?:white|(?!black|layer|opacity|op-|linear|conic)[a-z]+-(?:50|100)|(?:slate|gray|zinc|neutral|stone)-200)(?:\/(?:[89]\d|100))?$/

/** Two strings of one class list may be alternatives that never meet. */
const meet = (a: Styling, b: Styling): boolean =>
  !a.branch || !b.branch || a.branch === b.branch || !('utility' in a && 'utility' in b)

/** `bg-white bg-opacity-10` is a tint of what lies behind it, as `bg-white/10` is. */
const isSolid = (fill: ClassName, look: Look): boolean =>
  !classesLike(look, /^bg-op(?:acity)?-[1-7]?\d$/).some(opacity => opacity.variants.length === 0 && meet(fill, opacity))

/** An element that holds nothing, such as a switch's knob, is a mark and not a surface. */
function lightSurfaces(look: Look): Hit[] {
  const { element } = look
  const isMark = element && childrenOf(element).length === 0 && /^(?:div|span)$/.test(tagOf(element))
  if (isMark || classesLike(look, /^bg-/).some(({ variants }) => variants.includes('dark'))) return []
  const classes = look.classes.filter(
    ({ utility, variants }) =>
      variants.length === 0 && (LIGHT_CLASS.test(utility) || isLight(/^bg-\[(.*)\]$/.exec(utility)?.[1] ?? '')),
  )
  const declarations = declarationsLike(look, FILL).filter(({ value }) => isLight(value))
  const fix = 'Use bg-layer or bg-layer-2 with a border-line-2 border, or var(--dsw-alias-bg-layer-1).'
  return hitsFor(
    'light-surface',
    [...classes.filter(fill => isSolid(fill, look)), ...declarations],
    "is a fixed light surface, which does not follow the host's dark theme.",
    fix,
  )
}

const brandFills = (look: Look): Hit[] =>
  hitsFor(
    'brand-fill',
    [
      ...classesLike(look, /^bg-.*brand(?:-primary)?(?![\w-])/),
      ...declarationsLike(look, FILL, /--dsw-alias-brand-primary(?![\w-])/),
    ],
    'fills with a text colour: black in the light theme, and white in the dark one.',
    'Use bg-accent with text-on-accent.',
  )

const ACCENT = /--dsw-alias-state-business-primary/
const accentFills = (look: Look): Styling[] => [
  ...classesLike(look, /^bg-(?:accent$|.*--dsw-alias-state-business-primary)/).filter(fill => isSolid(fill, look)),
  ...declarationsLike(look, FILL, ACCENT),
]
const hasFill = (look: Look): boolean => classesLike(look, /^bg-/).length + declarationsLike(look, FILL).length > 0

function whiteOnAccent(look: Look): Hit[] {
  const whites = [
    ...classesLike(look, /^text-(?:white|\[#f{3}(?:f{3})?\])$/i),
    ...declarationsLike(look, /^color$/, /^(?:white|#f{3}(?:f{3})?)$/i),
  ]
  if (whites.length === 0 || classesLike(look, /^text-/).some(({ variants }) => variants.includes('dark'))) return []
  const ground = [look, ...(look.element ? ancestorsOf(look.element).map(lookOf) : [])].find(hasFill)
  // `text-white hover:bg-accent hover:text-on-accent` changes both together.
  const changesText = (fill: Styling): boolean =>
    'utility' in fill &&
    fill.variants.length > 0 &&
    classesLike(look, /^text-on-accent$/).some(({ variants }) => variants.join() === fill.variants.join())
  const onAccent = whites.filter(white => ground && accentFills(ground).some(fill => meet(white, fill) && !changesText(fill)))
  return hitsFor(
    'white-on-accent',
    onAccent,
    'on the accent colour has a contrast of 2.66:1 in the dark theme.',
    'Use text-on-accent.',
  )
}

const HEAVY = '(?:5[1-9]|[6-9]\\d)\\d'
const heavyWeights = (look: Look): Hit[] =>
  hitsFor(
    'heavy-weight',
    [
      ...classesLike(look, new RegExp(`^font-(?:semibold|bold|extrabold|black|\\[?${HEAVY}\\]?)$`)),
      ...declarationsLike(look, /^font-weight$/, new RegExp(`^(?:bold|bolder|${HEAVY})$`)),
    ],
    'is heavier than any text of the host, which uses 400 and 500.',
    'Use font-medium, or a weight of 500.',
  )

export const checkStyle = (look: Look): Hit[] =>
  [viewportUnits, fixedPosition, lightSurfaces, brandFills, whiteOnAccent, heavyWeights].flatMap(rule => rule(look))

export const styleProps: Rule = function* (module) {
  for (const element of module.all('JSXElement')) {
    const style = attributeValue(element, 'style')
    if (style?.isSequenceExpression()) {
      const merged = style.node.expressions.map(part =>
        t.isObjectExpression(part) ? sourceOf(module, part).slice(1, -1).trim() : `...${sourceOf(module, part)}`,
      )
      const message = 'A comma does not merge styles: at best, only the last one counts.'
      yield {
        rule: 'style-comma',
        at: style.node.start!,
        message,
        fix: `Spread them: style={{ ${merged.map(quoted).join(', ')} }}`,
      }
    }
    for (const object of style ? styleObjects(style) : []) {
      const seen = new Set<string | undefined>()
      for (const { node } of propertiesOf(object)) {
        const key = keyName(node.key, node.computed)
        if (key !== undefined && seen.has(key))
          yield {
            rule: 'duplicate-style-key',
            at: node.start!,
            message: `${key} is set twice in this style, and the first is lost.`,
            fix: 'Keep one of the two.',
          }
        seen.add(key)
      }
    }
  }
}

/** Undefined when something out of sight may set it. */
function hasHeight([element, ...above]: readonly Element[]): boolean | undefined {
  if (!element) return undefined
  const look = lookOf(element)
  const heights = [...classesLike(look, /^(?:h|size|aspect)-/), ...declarationsLike(look, /^(?:height|aspect-ratio)$/)]
  const isShare = (styling: Styling): boolean => /-full$|%$/.test(shown(styling))
  if (heights.some(height => !isShare(height) && !/auto$|fit$/.test(shown(height)))) return true
  const grows =
    classesLike(look, /^(?:flex-1|grow|flex-grow|absolute)$/).length + declarationsLike(look, /^flex(?:-grow)?$/).length > 0
  if (heights.some(isShare) || grows) return hasHeight(above)
  const style = attributeValue(element, 'style')
  const computed =
    style &&
    (styleObjects(style).length === 0 ||
      /height/i.test(
        styleObjects(style)
          .flatMap(propertiesOf)
          .map(({ node }) => keyName(node.key))
          .join(),
      ))
  const isPlain = isHostTag(tagOf(element)) || importOf(tagPath(element))?.from === '@/components/ui/card'
  return computed || hasSpread(element) || !isPlain ? undefined : false
}

export const chartHeights: Rule = function* (module) {
  for (const chart of module.all('JSXElement')) {
    const tag = importOf(tagPath(chart))
    if (
      tag?.from !== 'recharts' ||
      tag.name !== 'ResponsiveContainer' ||
      hasSpread(chart) ||
      hasAttribute(chart, 'aspect', 'minHeight')
    )
      continue
    if (hasAttribute(chart, 'height') && !attributeText(chart, 'height')?.endsWith('%')) continue
    const isReturned =
      ancestorsOf(chart).length === 0 &&
      chart.findParent(parent => parent.isExportDefaultDeclaration()) &&
      !t.isVariableDeclarator(chart.parent)
    if (!isReturned && hasHeight(ancestorsOf(chart)) !== false) continue
    const message = 'This chart takes the height of its parent, which has none.'
    yield {
      rule: 'unsized-chart',
      at: chart.node.start!,
      message,
      fix: 'Give the parent a height, such as className="h-64", or write height={256}.',
    }
  }
}
