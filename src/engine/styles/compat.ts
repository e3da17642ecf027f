// Classes that models write and preset-wind4 lacks or reads otherwise: Tailwind 3's, and those of its usual plugins.
import { symbols, type CSSObject, type Rule, type Variant, type VariantFunction } from '@unocss/core'
import { theme as stock } from '@unocss/preset-wind4/theme'
import { MUTED_GROUND } from './theme.ts'

/** Each pattern starts where the class or its last variant does. */
const RENAMED: readonly (readonly [RegExp, string])[] = [
  [/(?<=^|[:!])overflow-ellipsis$/, 'text-ellipsis'],
  [/(?<=^|[:!])decoration-(slice|clone)$/, 'box-decoration-$1'],
  [/(?<=^|[:!])(?:scrollbar-hide|no-scrollbar|scrollbar-none)$/, '[scrollbar-width:none]'],
  [/(?<=^|[:!])placeholder-(?=[^:]+$)/, 'placeholder:text-'],
  [/(?<=^|[:!])(bg|from|via|to)-muted(?=$|[/!])/, `$1-${MUTED_GROUND}`],
  [/(?<=^|[:!])line-clamp-\[(\d+)\]/, 'line-clamp-$1'],
  [/-\(([a-z-]+:--[\w-]+)\)/, '-[$1]'],
]

export const renamed = (className: string): string => RENAMED.reduce((name, rename) => name.replace(...rename), className)

/** Tailwind 3 read a comma as a space in these, except inside a function: `grid-cols-[1fr,minmax(0,2fr)]`. */
const SPACED_LIST = /(?<=(?:grid-template-(?:columns|rows)|object-position):)[^;]+/g

function withSpaces(list: string): string {
  let depth = 0
  return list.replace(/[(),]/g, mark => {
    depth += Number(mark === '(') - Number(mark === ')')
    return mark === ',' && depth === 0 ? ' ' : mark
  })
}

/** The `.06` of `bg-black/[.06]` or `bg-opacity-[.06]`. It ends up in `color-mix()`, which takes only a percentage. */
const BARE_OPACITY = /(?<=--un-[\w-]+-opacity:)[\d.]+(?=;)|(?<=color-mix\([^;]+ )[\d.]+(?=, transparent\))/g
/** The same, in a variable of the card's own, which may hold either. */
const VARIABLE_OPACITY = /color-mix\(in \w+, ([^;]+) (var\(--(?!un-)[\w-]+\)), transparent\)/g
/** Tailwind 3's stops held only colours. The preset's begin with the gradient's position. */
const OWN_GRADIENT = /background-image:([\w-]+-gradient)\(([^()]+), ?var\(--un-gradient-stops\)\)/

/** Mends the declarations that the preset makes of Tailwind 3's values in brackets. */
export const withOlderValues = (declarations: string): string =>
  declarations
    .replace(SPACED_LIST, withSpaces)
    .replace(BARE_OPACITY, share => `${Number((Number(share) * 100).toFixed(4))}%`)
    .replace(VARIABLE_OPACITY, 'rgb(from $1 r g b / calc(alpha * $2))')
    .replaceAll('--tw-', '--un-')
    .replace(OWN_GRADIENT, '--un-gradient-position:$2;background-image:$1(var(--un-gradient-stops))')

function length(text: string): string | undefined {
  if (text === 'px') return '1px'
  if (text === 'full') return '100%'
  if (/^\d+(\.\d+)?$/.test(text)) return `${Number(text) / 4}rem`
  const fraction = /^(\d+)\/(\d+)$/.exec(text)
  return fraction ? `${(100 * Number(fraction[1])) / Number(fraction[2])}%` : /^\[(.+)\]$/.exec(text)?.[1]?.replaceAll('_', ' ')
}

/** The layer of rules that any other utility overrides. */
export const WEAK = 'weak'

/** The gap goes before each later child, as in Tailwind 3. After each earlier one it would be lost on an inline label. */
const space: Rule = [
  /^space-([xy])-(.+)$/,
  ([, axis, size = '']): CSSObject | undefined => {
    const gap = length(size)
    if (gap === undefined) return undefined
    return {
      [symbols.selector]: (selector: string) => `${selector}>:where(:not([hidden],style)~:not([hidden]))`,
      [axis === 'x' ? 'margin-inline-start' : 'margin-top']: gap,
    } as CSSObject
  },
  { layer: WEAK },
]

const phase = (direction: string | undefined): string => (direction === 'in' ? 'enter' : 'exit')
const share = (percent: string | undefined): string => String(Number(percent ?? 0) / 100)

/** tailwindcss-animate. The keyframes are in the frame's base sheet. */
const animate: Rule[] = [
  [
    /^animate-(in|out)$/,
    ([, direction]) => ({
      animation: `live-${phase(direction)} var(--un-duration, 150ms) var(--un-ease, ease) var(--live-delay, 0s) var(--live-fill, none)`,
    }),
  ],
  [/^fade-(in|out)(?:-(\d+))?$/, ([, direction, percent]) => ({ [`--live-${phase(direction)}-opacity`]: share(percent) })],
  [/^zoom-(in|out)(?:-(\d+))?$/, ([, direction, percent]) => ({ [`--live-${phase(direction)}-scale`]: share(percent) })],
  [/^spin-(in|out)(?:-(\d+))?$/, ([, direction, angle]) => ({ [`--live-${phase(direction)}-turn`]: `${angle ?? 30}deg` })],
  [
    /^slide-(in|out)-(?:from|to)-(top|bottom|left|right)(?:-(.+))?$/,
    ([, direction, side, size = 'full']) => {
      const distance = length(size)
      const axis = side === 'top' || side === 'bottom' ? 'y' : 'x'
      const sign = side === 'top' || side === 'left' ? -1 : 1
      return distance === undefined ? undefined : { [`--live-${phase(direction)}-${axis}`]: `calc(${distance} * ${sign})` }
    },
  ],
  [/^fill-mode-(none|forwards|backwards|both)$/, ([, mode]) => ({ '--live-fill': mode, 'animation-fill-mode': mode })],
]

/** @tailwindcss/typography's sizes. The elements inside `.prose` are in the frame's base sheet. */
const PROSE_SIZES: Record<string, string> = { sm: '0.875rem', base: '1rem', lg: '1.125rem', xl: '1.25rem', '2xl': '1.5rem' }
const prose: Rule[] = [
  ['prose', { 'max-width': '65ch', 'line-height': '1.7' }, { layer: WEAK }],
  [/^prose-(sm|base|lg|xl|2xl)$/, ([, size = '']) => ({ 'font-size': PROSE_SIZES[size] }), { layer: WEAK }],
  ['prose-invert', { color: '#e5e7eb' }, { layer: WEAK }],
]

export const EXTRA_RULES: Rule[] = [space, ...animate, ...prose]

const containerRange: VariantFunction = name => {
  const [, bound, size = '', rest = ''] = /^@(min|max)-([^:]+):(.+)$/.exec(name) ?? []
  const width = (stock.container as Record<string, string>)[size] ?? /^\[(.+)\]$/.exec(size)?.[1]
  if (width === undefined) return undefined
  const query = bound === 'min' ? `@container (min-width: ${width})` : `@container (max-width: calc(${width} - 0.1px))`
  return {
    matcher: rest,
    handle: (input, next) => next({ ...input, parent: input.parent ? `${input.parent} $$ ${query}` : query }),
  }
}

/** `data-open:`, as Headless UI's documentation writes it. */
const bareData: VariantFunction = name => {
  const bare = /^((?:group-|peer-|not-)?data)-([a-z][a-z-]*):/
  return bare.test(name) ? name.replace(bare, '$1-[$2]:') : undefined
}

const proseElement: Variant = name => {
  const [, element, rest = ''] = /^prose-([a-z\d]+):(.+)$/.exec(name) ?? []
  if (element === undefined) return undefined
  return { matcher: rest, selector: selector => `${selector} :where(${element === 'headings' ? 'h1,h2,h3,h4,th' : element})` }
}

export const EXTRA_VARIANTS: Variant[] = [
  // Ahead of the preset's `min-[…]:`, which would match inside it.
  { match: containerRange, order: -1 },
  { match: bareData, multiPass: true },
  proseElement,
]
