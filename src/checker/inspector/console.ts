// The card's console, as lines of text.
import type { FrameAccess } from '../../contract/frameTools.ts'
import type { Passwords } from '../../frame/tools/passwords.ts'
import { cut, flat } from './controls.ts'

const LINE_CHARACTERS = 200
/** A logged value may be a whole table, or hold itself. Only its start is walked. */
const MOST_VALUES = 40

function show(value: unknown, budget: { left: number }, isNested: boolean): string {
  if (typeof value === 'string') return isNested ? JSON.stringify(value) : value
  if (typeof value === 'function') return `function ${value.name}`
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof RegExp) return String(value)
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
  if (value instanceof Element) return `<${value.localName}>`
  const isList = Symbol.iterator in value
  const parts: string[] = []
  for (const entry of isList ? (value as Iterable<unknown>) : Object.entries(value)) {
    if (budget.left-- <= 0) {
      parts.push('…')
      break
    }
    const [key, inner] = isList ? ['', entry] : (entry as [string, unknown])
    parts.push(`${key && `${key}: `}${show(inner, budget, true)}`)
  }
  return isList ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`
}

/** Oldest first. Repeats of a line are counted. */
export function consoleLines(frame: FrameAccess, passwords: Passwords): string[] {
  const counts = new Map<string, number>()
  for (const [level, args] of frame.logged()) {
    const budget = { left: MOST_VALUES }
    const text = passwords.hide(args.map(arg => show(arg, budget, false)).join(' '))
    const line = `${level}: ${cut(flat(text), LINE_CHARACTERS)}`
    counts.set(line, (counts.get(line) ?? 0) + 1)
  }
  return Array.from(counts, ([line, count]) => (count > 1 ? `${line} (${count} times)` : line))
}
