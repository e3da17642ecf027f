// What a card's source says beyond its class names: how it was written, and which variables it counts on.
import { ALL_COLOUR_NAMES, COLOURS, SHADCN_COLOURS } from '../../contract/colours.ts'
import type { StyleRule, Trait } from '../../contract/styles.ts'
import { MUTED_GROUND, stockColour } from './theme.ts'

const PREFIX = '(?:^|[:!])(?:bg|text|border(?:-[trblxy])?|divide|ring|outline|fill|stroke|from|via|to|accent)'
const colourClass = (names: readonly string[]): RegExp => new RegExp(`${PREFIX}-(?:${names.join('|')})(?:$|[/!])`)

/** shadcn has these too, so they do not show that a card was written for this host. */
const isShared = (name: string): boolean => name === 'muted' || name === 'accent' || name.startsWith('chart-')
const OURS = Object.keys(COLOURS).filter(name => !isShared(name))

const BY_CLASS: readonly (readonly [Trait, RegExp])[] = [
  ['themed', colourClass(OURS)],
  ['themed', /(?:^|:)dark:|(?:^|:)text-(?:muted|accent)$/],
  ['shadcn', colourClass(Object.keys(SHADCN_COLOURS))],
  ['pale', /(?:^|:)(?:(?:bg|from)-(?:white|[a-z]+-(?:50|100|200))|text-(?:black|(?:gray|slate|zinc|neutral|stone)-[6-9]\d0))$/],
]

const BY_TEXT: readonly (readonly [Trait, RegExp])[] = [
  ['themed', /--dsw-alias-|\$dsh\/ui\b/],
  ['shadcn', /components\/ui\//],
  ['canvas', /getContext\(['"]2d/],
  ['variables', new RegExp(String.raw`var\(--color-(?:${ALL_COLOUR_NAMES.join('|')})[,)]`)],
  ['keys', /key(?:down|up|press)|hotkey/i],
  ['viewport', /\binnerHeight\b/],
]

/** `classes` are the words of `text` that are utilities. */
export const traitsOf = (text: string, classes: readonly string[]): Trait[] => [
  ...BY_TEXT.filter(([, pattern]) => pattern.test(text)).map(([trait]) => trait),
  ...BY_CLASS.filter(([, pattern]) => classes.some(name => pattern.test(name))).map(([trait]) => trait),
]

/** Weaker than any rule of the card's own. */
const define = (name: string, value: string): StyleRule => ({ order: '', css: `:where(:root){${name}:${value}}` })

/**
 * Rules for variables that only some cards need. shadcn's colours are whole in `var(--primary)` and three channels in
 * `hsl(var(--primary))`. No value serves both, so a card that writes the second form gets it.
 */
export function variablesOf(text: string): StyleRule[] {
  const channels = Array.from(text.matchAll(/hsla?\(var\(--([\w-]+)\)/g), ([, name = '']) => name)
    .filter(name => ALL_COLOUR_NAMES.includes(name))
    .map(name => define(`--${name}`, `from var(--color-${name === 'muted' ? MUTED_GROUND : name}) h s l`))
  const palette = Array.from(text.matchAll(/var\(--color-([a-z]+(?:-\d+)?)[,)]/g)).flatMap(([, name = '']) => {
    const value = stockColour(name)
    return value === undefined ? [] : [define(`--color-${name}`, value)]
  })
  return [...channels, ...palette]
}
