// Turns one class name into its CSS rules, each with its place in the cascade.
import { createGenerator, type StringifiedUtil, type UnoGenerator } from '@unocss/core'
import { presetWind4 } from '@unocss/preset-wind4'
import { withSteadyViewport, type StyleRule } from '../../contract/styles.ts'
import { EXTRA_RULES, EXTRA_VARIANTS, renamed, WEAK, withOlderValues } from './compat.ts'
import { THEME, withThemeValues } from './theme.ts'

/** UnoCSS remembers every word that it was asked about, so it is replaced after this many. */
const WORDS_PER_GENERATOR = 30_000

/** `animate-[spin_3s_linear_infinite]` counts on Tailwind's keyframes, which the preset gives only for `animate-spin`. */
const STOCK_ANIMATION = /animate-\[(?:.*_)?(spin|ping|pulse|bounce)[_\]]/

const digits = (value: number): string => String(Math.round(value)).padStart(6, '0')

/** No condition first, then `max-width` from wide to narrow, `min-width` from narrow to wide, and all other conditions. */
function conditionOrder(conditions: readonly string[]): string {
  const ranks = conditions.map(condition => {
    const [, bound, amount, unit] = /\((min|max)-width: ?(?:calc\()?([\d.]+)(px|r?em)/.exec(condition) ?? []
    if (bound === undefined) return `5${digits(0)}`
    const pixels = Math.min(Number(amount) * (unit === 'px' ? 1 : 16), 99_999)
    const group = (condition.startsWith('@container') ? 3 : 1) + (bound === 'min' ? 1 : 0)
    return `${group}${digits(bound === 'min' ? pixels : 99_999 - pixels)}`
  })
  // The space sorts before any digit, so a rule with one more condition comes later.
  return `${ranks.toSorted().join('')} `
}

/** The preset gives an offset no colour, and so a ring with one is not drawn at all. */
const withRingColours = (declarations: string): string =>
  declarations
    .replace('var(--un-ring-color, currentColor)', 'var(--un-ring-color, var(--color-accent))')
    .replace('var(--un-ring-offset-color)', 'var(--un-ring-offset-color, var(--color-page))')

function toRules(className: string, [index, selector, body, parent, meta]: StringifiedUtil, part: number): StyleRule[] {
  // Keyframes and registered properties have no place in the cascade, and many classes share each.
  if (selector === undefined) return [{ order: '', css: body }]
  if (selector.startsWith('@property')) return [{ order: '', css: `${selector}{${body}}` }]
  // The same colour again, mixed in another space. Under its condition it would outrank later utilities.
  if (parent?.includes('@supports (color: color-mix')) return []

  const parents = parent ? parent.split(' $$ ') : []
  const wrap = (declarations: string): string =>
    [...parents, selector].reduceRight((inner, head) => `${head.replaceAll(' $$ ', ' ')}{${inner}}`, declarations)
  const conditions = conditionOrder(parents.filter(head => head.startsWith('@')))
  const isWeak = meta?.layer === WEAK || meta?.layer === 'shortcuts'
  const hasVariant = className.replace(/\[.*\]/, '').includes(':') || /\]:/.test(className)
  const order = hasVariant ? `2${conditions}` : `${isWeak ? 0 : 1}${conditions}`
  const declarations = withRingColours(withSteadyViewport(withOlderValues(withThemeValues(body, className))))
  const rule = {
    order: `${order}${isWeak ? 0 : 1}${digits(index)}${digits(1000 + (meta?.sort ?? 0))}${className} ${digits(part)}`,
    css: wrap(declarations),
  }
  // Tailwind gives `before:` and `after:` an empty content by themselves.
  return /::(before|after)$/.test(selector) ? [{ order: `0 0 ${className}`, css: wrap('content:""') }, rule] : [rule]
}

const start = (): Promise<UnoGenerator> =>
  createGenerator({
    presets: [presetWind4({ preflights: { reset: false, theme: false, property: false } })],
    // With the dash as well, a card's own `dark-border` or `first-table` would be a utility.
    separators: [':'],
    preprocess: renamed,
    theme: THEME,
    rules: EXTRA_RULES,
    variants: EXTRA_VARIANTS,
  }) as Promise<UnoGenerator>

/** Answers with no rules for a word that is no utility. No rule holds two selectors, so one that a browser drops takes no other with it. */
export type Generate = (className: string) => Promise<StyleRule[]>

export async function createGenerate(): Promise<Generate> {
  let generator = start()
  let words = 0
  await generator
  return async function generate(className): Promise<StyleRule[]> {
    if (++words % WORDS_PER_GENERATOR === 0) generator = start()
    // UnoCSS throws on some malformed words, such as a `theme()` that names nothing.
    const utilities = await (await generator).parseToken(className).catch(() => undefined)
    const rules = (utilities ?? []).flatMap((utility, part) => toRules(className, utility, part))
    const [, animation] = STOCK_ANIMATION.exec(className) ?? []
    const keyframes = animation ? (await generate(`animate-${animation}`)).filter(rule => rule.order === '') : []
    return [...keyframes, ...rules]
  }
}
