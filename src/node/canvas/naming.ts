// Names a canvas or an exported file after the card that it is made from.

const ROOT =
  /^export\s+default\s+(?:async\s+)?(?:function\s+|class\s+|(?:React\.)?memo\(\s*(?:function\s+)?)?(\p{Lu}[\p{L}\p{N}_]{0,60})/mu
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

/** The root component's name, as words. Empty if it has none. */
export const rootWords = (source: string): string => (ROOT.exec(source)?.[1] ?? '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', apos: "'", quot: '"', lt: '<', gt: '>', nbsp: ' ' }
/** A heading that holds only text, perhaps after an icon. */
const WHOLE_HEADING = /<h([1-3])\b[^<>]{0,400}>\s*(?:<[^<>]{1,200}\/>)?([^<>{}]{1,200})<\/h\1>/g

/** What the list calls a canvas: its highest heading of plain text, or else its root component's name, if that tells anything. */
export function titleOf(source: string): string | undefined {
  const [heading] = [...source.matchAll(WHOLE_HEADING)]
    .filter(found => found[2]!.trim())
    .sort((a, b) => Number(a[1]) - Number(b[1]))
  const text = heading?.[2]!.replace(/&(\w+);/g, (whole, name: string) =>
    Object.hasOwn(ENTITIES, name) ? ENTITIES[name]! : whole,
  )
  const root = rootWords(source)
  return text?.replace(/\s+/g, ' ').trim() || (root === '' || SAYS_NOTHING.test(root) ? undefined : root)
}

/** Never starts with a dash, which a command would take for an option. */
export const fileNameOf = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu)
    ?.join('-') ?? 'card'

/** The root component's name if it tells anything, else the first heading. Always a canvas id. */
export function suggestId(source: string): string {
  const root = rootWords(source)
  const fromRoot = slug(root)
  const fromHeading = slug(HEADING.exec(source)?.[1] ?? '')
  return (SAYS_NOTHING.test(root) ? fromHeading || fromRoot : fromRoot || fromHeading) || 'card'
}
