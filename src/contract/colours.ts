// The colour names of a card. The style generator, the prompt and the checker all read this table.

export interface Colour {
  /** The host's token behind it, without `--dsw-alias-`. Absent where the host has none. */
  readonly token?: string
  /** Its CSS value in each theme. */
  readonly light: string
  readonly dark: string
  /** What it is for, in a few words. */
  readonly use: string
}

const alias = (token: string): string => `var(--dsw-alias-${token})`
const both = (value: string, use: string): Colour => ({ light: value, dark: value, use })
const host = (token: string, use: string): Colour => ({ token, ...both(alias(token), use) })
const series = (light: string, dark: string, hue: string): Colour => ({ light, dark, use: `data series, ${hue}` })

/** The host's status colours are fills. As small text they need a step towards the label colour to reach 4.5:1. */
const ink = (token: string, lightShare: number, darkShare: number, use: string): Colour => ({
  light: `color-mix(in srgb, ${alias(token)} ${lightShare}%, ${alias('label-primary')})`,
  dark: `color-mix(in srgb, ${alias(token)} ${darkShare}%, ${alias('label-primary')})`,
  use,
})

/** Each works after any colour prefix (`bg-layer`, `border-line/50`), and as a variable (`var(--color-accent)`). */
export const COLOURS = {
  page: host('bg-base', "the chat's own ground"),
  layer: host('bg-layer-1', 'a surface'),
  'layer-2': host('bg-layer-2', 'a surface on a surface'),
  sunken: host('bg-module-platform', 'a grey ground: tracks, wells, table heads'),
  line: host('border-l1', 'a faint divider'),
  'line-2': host('border-l2', 'a border'),
  label: host('label-primary', 'text'),
  muted: host('label-secondary', 'secondary text'),
  faint: host('label-tertiary', 'hints and disabled text'),
  accent: host('state-business-primary', 'the selected or primary thing'),
  'on-accent': host('label-primary-foreground', 'text on accent'),
  hover: host('interactive-bg-hover', 'the ground under the pointer'),
  danger: host('state-error-primary', 'an error'),
  success: host('state-success-primary', 'a success'),
  warn: host('state-warn-primary', 'a warning'),
  'accent-soft': host('state-business-tertiary', 'a tinted ground'),
  'danger-soft': both(`color-mix(in srgb, ${alias('state-error-primary')} 12%, ${alias('bg-base')})`, 'a tinted ground'),
  'success-soft': host('state-success-tertiary', 'a tinted ground'),
  'warn-soft': host('state-warn-tertiary', 'a tinted ground'),
  'accent-ink': ink('state-business-primary', 78, 75, 'small text, also on its tinted ground'),
  'danger-ink': ink('state-error-primary', 78, 80, 'small text, also on its tinted ground'),
  'success-ink': ink('state-success-primary', 56, 90, 'small text, also on its tinted ground'),
  'warn-ink': ink('state-warn-primary', 56, 100, 'small text, also on its tinted ground'),
  'chart-1': series('#4176e6', '#679efe', 'blue'),
  'chart-2': series('#d9730d', '#f7a541', 'orange'),
  'chart-3': series('#0e9384', '#3ccbb4', 'teal'),
  'chart-4': series('#d6409f', '#f483c5', 'pink'),
  'chart-5': series('#7f56d9', '#b39afb', 'violet'),
  'chart-6': series('#5c940d', '#9bd14e', 'green'),
  'chart-7': series('#dc3e42', '#ff7b76', 'red'),
  'chart-8': series('#6b7785', '#a3adba', 'grey'),
} as const satisfies Record<string, Colour>

export type ColourName = keyof typeof COLOURS

/** shadcn's colour names, and the name of ours that each stands for. `muted` and `accent` are ours already. */
export const SHADCN_COLOURS = {
  background: 'page',
  foreground: 'label',
  card: 'layer',
  'card-foreground': 'label',
  popover: 'layer-2',
  'popover-foreground': 'label',
  primary: 'label',
  'primary-foreground': 'on-accent',
  secondary: 'sunken',
  'secondary-foreground': 'label',
  'muted-foreground': 'muted',
  'accent-foreground': 'on-accent',
  destructive: 'danger-ink',
  'destructive-foreground': 'on-accent',
  border: 'line-2',
  input: 'line-2',
  ring: 'accent',
  sidebar: 'layer',
  'sidebar-foreground': 'label',
  'sidebar-primary': 'label',
  'sidebar-primary-foreground': 'on-accent',
  'sidebar-accent': 'hover',
  'sidebar-accent-foreground': 'label',
  'sidebar-border': 'line-2',
  'sidebar-ring': 'accent',
} as const satisfies Record<string, ColourName>

/** Every name that has a `--color-` variable in a card. */
export const ALL_COLOUR_NAMES: readonly string[] = [...Object.keys(COLOURS), ...Object.keys(SHADCN_COLOURS)]
