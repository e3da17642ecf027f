// Access faults, by axe-core, which the command has put into the frame.
import type Axe from 'axe-core'
import type { Hit } from './hit.ts'

/** Contrast is left to our own probe, which knows the colour behind the frame. The rest apply only to a whole page. */
const NOT_FOR_CARDS = ['color-contrast', 'bypass', 'document-title', 'html-has-lang', 'html-lang-valid', 'meta-viewport']

export async function access(): Promise<Hit[]> {
  const { axe } = globalThis as unknown as { axe: typeof Axe }
  const { violations } = await axe.run(document.body, {
    runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'],
    rules: Object.fromEntries(NOT_FOR_CARDS.map(id => [id, { enabled: false }])),
    resultTypes: ['violations'],
    elementRef: true,
    selectors: false,
    iframes: false,
    preload: false,
  })
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.flatMap(({ element, any, all, none }): Hit[] => {
      const causes = [...all, ...none, ...any].slice(0, 3).map(({ message }) => message.replace(/\.$/, ''))
      const fix = `Mend ${any.length > 1 ? 'one of these' : 'this'}: ${causes.join('; ')}.`
      return element ? [{ rule: `axe:${id}`, element, edge: 'none', term: id, offset: 1, message: `${help}.`, fix }] : []
    }),
  )
}
