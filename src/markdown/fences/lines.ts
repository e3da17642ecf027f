// The lines of a reply that hold a run of fence marks, and what each could be.

export interface FenceLine {
  /** Offsets in the reply: the line, its marks, and the next line. */
  readonly start: number
  readonly marksAt: number
  readonly end: number
  readonly before: string
  readonly marks: string
  /** What follows the marks, trimmed. */
  readonly info: string
  /** Only indentation, quote marks and list bullets stand before the marks. */
  readonly leading: boolean
}

export const CARD_LANGUAGE = 'ui4a/tsx'
export const PATCH_LANGUAGE = 'ui4a/patch'

const CONTAINER = /^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*$/
const CARD_INFO = /^ui4a\/(?:tsx|patch)(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'`]*))*$/i
const ATTRIBUTE = /([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S*))/g
const COMMENT = /^[\s>]*(?:\/\/|\/?\*)/

/** The first such line from `from` on, which is the start of a line. Of several runs on a line, a leading one counts, else the last. */
export function nextFenceLine(text: string, from: number): FenceLine | undefined {
  const search = /```|~~~/g
  search.lastIndex = from
  const found = search.exec(text)
  if (!found) return undefined
  const start = text.lastIndexOf('\n', found.index) + 1
  const end = text.indexOf('\n', found.index) + 1 || text.length
  const line = text.slice(start, end)
  const leading = CONTAINER.test(text.slice(start, found.index))
  const run = Array.from(line.matchAll(/`{3,}|~{3,}/g)).at(leading ? 0 : -1)!
  const info = line.slice(run.index + run[0].length).trim()
  return { start, marksAt: start + run.index, end, before: line.slice(0, run.index), marks: run[0], info, leading }
}

export const isWhole = (text: string, line: FenceLine): boolean => text[line.end - 1] === '\n'

/** Made of the same mark as `marks`, and at least as wide. */
export const covers = (line: FenceLine, marks: string): boolean => line.marks.startsWith(marks)

function insideInlineCode(prose: string): boolean {
  let open = ''
  for (const [run] of prose.matchAll(/`+/g)) open = open === '' ? run : open === run ? '' : open
  return open !== ''
}

/** It names a card or a patch, which have the same fence forms. */
export const namesCard = (line: FenceLine): boolean => CARD_INFO.test(line.info) && !insideInlineCode(line.before)

export const namesPatch = (line: FenceLine): boolean => line.info.toLowerCase().startsWith(PATCH_LANGUAGE)

/** The value of `id=…`, unless there is none or it is empty. */
export function idIn(line: FenceLine): string | undefined {
  const found = Array.from(line.info.matchAll(ATTRIBUTE)).find(([, key]) => key!.toLowerCase() === 'id')
  return found?.slice(2).join('').trim() || undefined
}

/** An unfinished line that more text could turn into the opener of a card or a patch. */
export const mayNameCard = (line: FenceLine): boolean =>
  [CARD_LANGUAGE, PATCH_LANGUAGE].some(language => language.startsWith(line.info.toLowerCase())) ||
  /^ui4a\/(?:tsx|patch)\s+[\w-]+(?:=.*)?$/i.test(line.info)

export const opensListing = (line: FenceLine): boolean => line.leading && !(line.marks[0] === '`' && line.info.includes('`'))

/** Marks with nothing after them, alone on their line or glued to the end of code. */
export const isBare = (line: FenceLine): boolean =>
  line.info === '' &&
  (line.leading ? /^[\s>]*$/.test(line.before) : !COMMENT.test(line.before) && /[\w})\];>'"]\s*$/.test(line.before))

/** The text between a fence's marks, without the quote marks and indentation that the fence stands in. */
export function bodyOf(text: string, opener: FenceLine): string {
  const container = /^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*/.exec(opener.before)![0]
  const lines = text.includes('\r') ? text.replace(/\r\n|\r$/g, found => found.slice(1)) : text
  if (container === '') return lines
  const quoted = container.lastIndexOf('>') + 1
  const quotes = container.split('>').length - 1
  return lines.replace(new RegExp(`^(?:[ \\t]*>){0,${quotes}}[ \\t]{0,${container.length - quoted}}`, 'gm'), '')
}
