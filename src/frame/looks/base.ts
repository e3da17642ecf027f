// The frame's base sheet. It is all in one layer, so any rule of a card or a package overrides it.
import { FIT_VIEWPORT } from '../../contract/styles.ts'
import { PLAIN_CSS } from './plain.ts'

/** What Tailwind's preflight does, with Tailwind 3's default border colour and pointer. */
const RESET = `
*, ::before, ::after, ::backdrop, ::file-selector-button { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid var(--color-line-2) }
html { -webkit-text-size-adjust: 100%; tab-size: 4; -webkit-tap-highlight-color: transparent }
hr { height: 0; border-top-width: 1px }
h1, h2, h3, h4, h5, h6 { font-size: inherit; font-weight: inherit }
a { color: inherit; text-decoration: inherit }
b, strong { font-weight: bolder }
code, kbd, samp, pre { font-family: var(--ds-font-family-code); font-size: 1em }
small { font-size: 80% }
sub, sup { font-size: 75%; line-height: 0 }
table { text-indent: 0; border-collapse: collapse }
ol, ul, menu { list-style: none }
img, svg, video, canvas, audio, iframe, embed, object { display: block; vertical-align: middle }
img, video { max-width: 100%; height: auto }
dialog, [popover] { margin: auto }
button, input, select, optgroup, textarea, ::file-selector-button {
  font: inherit; letter-spacing: inherit; color: inherit; border-radius: 0; background-color: transparent; opacity: 1
}
option, optgroup { background-color: var(--color-layer-2); color: var(--color-label) }
textarea { resize: vertical }
::placeholder { opacity: 1; color: color-mix(in srgb, currentColor 55%, transparent) }
::file-selector-button { margin-inline-end: 8px }
button, summary, [role='button'] { cursor: pointer }
:disabled { cursor: default }
[hidden]:not([hidden='until-found']) { display: none !important }
`

const HOST = `
:root { --color-muted-ground: var(--color-sunken); --radius: var(--dsw-radius-sm); --font-sans: var(--dsw-font-family); --font-mono: var(--ds-font-family-code) }
:root:not([data-shadcn]) [class*='-muted']:empty:not(input, textarea, .animate-pulse) { --color-muted-ground: var(--color-muted) }
html { font-family: var(--dsw-font-family); color: var(--color-label); accent-color: var(--color-accent); -webkit-font-smoothing: antialiased }
body { font-size: 0.875rem; line-height: calc(22 / 14); overflow-wrap: break-word }
svg:not([fill], svg *) { fill: currentColor }
:focus-visible { outline: 2px solid var(--color-accent); outline-offset: -1px }
::-webkit-scrollbar { width: 8px; height: 8px }
::-webkit-scrollbar-thumb { border-radius: 4px; background: var(--dsw-alias-scrollbar-bg-l2) }
::-webkit-scrollbar-thumb:hover { background: var(--dsw-alias-scrollbar-hover-l2) }
::-webkit-scrollbar-corner { background: transparent }
[data-switching] * { transition: none !important }
`

const LAYOUT = `
:root { --live-vh: 1vh; --live-vmin: min(1vw, var(--live-vh)); --live-vmax: max(1vw, var(--live-vh)) }
body, [data-live-root] { display: flow-root; position: relative }
[data-live-root] { container-type: inline-size; width: 100% }
[data-layout='fill'], [data-layout='fill'] body, [data-layout='fill'] [data-live-root] { height: 100% }
[data-layout='fit'] { --live-vh: ${FIT_VIEWPORT / 100}px; height: auto !important; min-height: 0 !important; overflow: auto !important }
.fixed.h-screen { --live-vh: 1vh }
[data-layout='fit']:not([data-scrolls])::-webkit-scrollbar { width: 0 }
[data-layout='fit'] [data-live-root][data-stage] { height: ${FIT_VIEWPORT}px }
`

/**
 * The image on the root keeps the body's ground on the body, with its round corners, instead of the whole frame.
 * The margin is a border because Radix resets the body's padding while a dialog is open.
 */
const WHITE_PAGE = `
[data-white-page] body { color-scheme: light; background-color: #fff }
[data-white-page][data-layout='fit'] { background-image: linear-gradient(transparent, transparent) }
[data-white-page][data-layout='fit'] body, [data-white-page][data-layout='fit']:not([data-margin]) [data-live-root] > * { border-radius: var(--dsw-radius-md) }
[data-white-page][data-margin] body { border: 16px solid transparent }
[data-ink='dark'] { color: #0f1115 !important }
[data-ink='light'] { color: var(--color-label) !important }
`

const movement = (phase: string): string => `
  opacity: var(--live-${phase}-opacity, 1);
  transform: translate(var(--live-${phase}-x, 0), var(--live-${phase}-y, 0)) scale(var(--live-${phase}-scale, 1)) rotate(var(--live-${phase}-turn, 0deg))`

const ANIMATE_VARIABLES = ['enter', 'exit'].flatMap(phase =>
  ['opacity', 'x', 'y', 'scale', 'turn'].map(part => `${phase}-${part}`),
)

/** What `animate-in` and `animate-out` play. Their settings are not inherited, or a child would repeat its parent's slide. */
const ANIMATE = `
@keyframes live-enter { from { ${movement('enter')} } }
@keyframes live-exit { to { ${movement('exit')} } }
${[...ANIMATE_VARIABLES, 'fill'].map(name => `@property --live-${name} { syntax: '*'; inherits: false }`).join('\n')}
`

export const BASE_CSS = `@layer live { ${RESET} ${HOST} ${PLAIN_CSS} ${LAYOUT} ${WHITE_PAGE} ${ANIMATE} }`
