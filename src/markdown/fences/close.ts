// Where a card's source ends. Models often get the closer wrong, or leave it out.
import { BlockReader } from '../patch/blocks.ts'
import { bodyOf, covers, type FenceLine, isBare, isWhole, namesCard, namesPatch, nextFenceLine } from './lines.ts'

export interface Close {
  /** Where the source ends, and where the reply goes on. */
  readonly sourceEnd: number
  readonly resume: number
  /** More text cannot change this reading. */
  readonly certain: boolean
}

/** Whether a block comment is open after `code`, given whether one was open before it. */
function inComment(code: string, before: boolean): boolean {
  const end = code.lastIndexOf('*/')
  return (before && end < 0) || /(?:^|[\s{])\/\*/.test(code.slice(end + 1))
}

function closeAt(line: FenceLine, certain: boolean): Close {
  return { sourceEnd: line.leading ? line.start : line.marksAt, resume: line.marksAt + line.marks.length, certain }
}

/** `growing`: the text's last line may get longer. */
export function findClose(text: string, opener: FenceLine, growing: boolean): Close {
  let shorter: FenceLine | undefined
  let insideOwnFence = false
  // The source up to `read` has been looked at, so that many fence lines in it do not each cost the whole.
  let read = opener.end
  let commented = false
  const patch = new BlockReader()
  const readTo = (line: FenceLine): string => text.slice(read, (read = line.marksAt))
  for (let line = nextFenceLine(text, opener.end); line; line = nextFenceLine(text, line.end)) {
    const settled = !growing || isWhole(text, line)
    if (namesCard(line) && (shorter || (line.leading && covers(line, opener.marks)))) {
      return shorter ? closeAt(shorter, settled) : { sourceEnd: line.start, resume: line.start, certain: settled }
    }
    if (line.marks[0] !== opener.marks[0]) continue
    if (covers(line, opener.marks)) {
      const proseFollows = line.leading && /[ \t]/.test(text[line.marksAt + line.marks.length] ?? '')
      if (isBare(line) || proseFollows) return closeAt(line, settled)
    } else if (namesPatch(opener)) {
      // A patch holds scraps of code, whose own fences and comments need not be balanced. Its blocks tell what is code.
      for (const code of bodyOf(readTo(line), opener).split('\n')) patch.push(code)
      if (isBare(line) && patch.result.open === undefined) shorter ??= line
    } else if (!isBare(line)) {
      insideOwnFence ||= line.leading
    } else if (insideOwnFence) {
      insideOwnFence = false
    } else if (line.before.length < opener.before.length + 4 || !line.leading) {
      commented = inComment(readTo(line), commented)
      if (!commented) shorter ??= line
    }
  }
  return shorter ? closeAt(shorter, false) : { sourceEnd: text.length, resume: text.length, certain: false }
}

const LEAKED_TAG = /^<\/(?:[|｜]+\s*DSML\s*[|｜]+\s*|\w+:)?(?:parameter|invoke|function_calls|tool_calls?)>$/i

/** Without the closing tags of a tool call that leaked after the code. */
export function dropTrailingTags(source: string): string {
  for (let rest = source; ;) {
    const trimmed = rest.trimEnd()
    const at = trimmed.endsWith('>') ? trimmed.lastIndexOf('</') : -1
    if (at < 0 || !LEAKED_TAG.test(trimmed.slice(at))) return rest
    rest = trimmed.slice(0, at)
  }
}

/** The same, when they leaked after the closer. */
export function dropLeadingTags(prose: string): string {
  for (let rest = prose; ;) {
    const tag = /^\s*(<\/[^>\n]*>)/.exec(rest)
    if (!tag || !LEAKED_TAG.test(tag[1]!)) return rest
    rest = rest.slice(tag[0].length)
  }
}
