// Names a canvas after the card that it is made from.

const ROOT =
  /^export\s+default\s+(?:async\s+)?(?:function\s+|class\s+|(?:React\.)?memo\(\s*(?:function\s+)?)?(\p{Lu}[\p{L}\d_]*)/mu
const HEADING = /<h[1-3]\b[^<>]{0,400}>([^<>{}]{1,200})</
const SAYS_NOTHING = /^(App|Card|Component|Demo|Main|Page|Root|Widget)$/
const LONGEST = 40

const slug = (text: string): string =>
  Array.from(
    text
      .toLowerCase()
      .match(/[\p{L}\p{M}\d]+/gu)
      ?.join('-') ?? '',
  )
    .slice(0, LONGEST)
    .join('')
    .replace(/-$/, '')

/** The root component's name if it tells anything, else the first heading. Always a canvas id. */
export function suggestId(source: string): string {
  const root = ROOT.exec(source)?.[1] ?? ''
  const fromRoot = slug(root.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
  const fromHeading = slug(HEADING.exec(source)?.[1] ?? '')
  return (SAYS_NOTHING.test(root) ? fromHeading || fromRoot : fromRoot || fromHeading) || 'card'
}
