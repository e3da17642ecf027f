// How elements with no styling of their own look: in a card with no classes, and inside `prose`. The reset would leave them as bare text.

/** A block of `$dsh/ui` styles what is inside it, except for `Steps`, whose content is the card's. */
export const IN_BLOCK = '.ui-block:not(.ui-steps), .ui-block:not(.ui-steps) *'

const unstyled = (elements: string): string =>
  `:is([data-plain] :not([style]), .prose :not(.not-prose, .not-prose *)):is(${elements}):where(:not(${IN_BLOCK}))`
const FIELD = `:is(input:not([type='checkbox'], [type='radio'], [type='range'], [type='color'], [type='file'], [type='image']), select, textarea)`
const TINT = 'color-mix(in srgb, currentColor 7%, transparent)'

export const PLAIN_CSS = `
${unstyled('p, ul, ol, dl, pre, table, blockquote, figure, fieldset, hr')} { margin-block: 0.75em }
${unstyled('h1, h2, h3, h4, h5, h6')} { margin-block: 1em 0.5em; font-weight: 600; line-height: 1.4 }
${unstyled('h1')} { font-size: 1.5em }
${unstyled('h2')} { font-size: 1.3em }
${unstyled('h3')} { font-size: 1.15em }
${unstyled('ul')} { list-style: disc; padding-inline-start: 1.5em }
${unstyled('ol')} { list-style: decimal; padding-inline-start: 1.5em }
${unstyled('li, li > ul, li > ol')} { margin-block: 0.25em }
${unstyled('dt')} { font-weight: 500 }
${unstyled('a')} { color: var(--color-accent-ink); text-decoration: underline; text-underline-offset: 2px }
${unstyled('blockquote')} { padding-inline-start: 1em; border-inline-start-width: 2px }
${unstyled(':not(pre) > code, kbd')} { padding: 0.1em 0.35em; border-radius: 6px; background: ${TINT}; font-size: 0.9em }
${unstyled('pre')} { padding: 12px 16px; border-radius: var(--dsw-radius-md); background: ${TINT}; font-size: 0.9em; overflow-x: auto }
${unstyled('table')} { width: 100% }
${unstyled('th, td')} { padding: 8px 16px 8px 0; border-bottom-width: 1px; text-align: start }
${unstyled('th')} { font-weight: 500 }
${unstyled('fieldset')} { padding: 8px 12px; border-width: 1px; border-radius: var(--dsw-radius-md) }
${unstyled(':first-child')} { margin-top: 0 }
${unstyled(':last-child')} { margin-bottom: 0 }

[data-plain] button:not([style]):where(:not(${IN_BLOCK})), ${FIELD}:not([class], [style]) {
  max-width: 100%; padding: 4px 10px; border-width: 1px; border-color: var(--dsw-alias-border-l4); border-radius: var(--dsw-radius-sm)
}
[data-plain] :is(button, input, select, textarea):not([style]):where(:not(${IN_BLOCK})) { margin: 2px 6px 2px 0 }
[data-plain] button:not([style]):where(:not(${IN_BLOCK})):hover { background: var(--color-hover) }
[data-plain] button:not([style]):where(:not(${IN_BLOCK})):disabled { opacity: 0.4 }
`
