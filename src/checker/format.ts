// Findings as text, the same for a person at a terminal and for the model.
import type { Finding } from '../contract/finding.ts'

/** A control character could drive a terminal, or start a line of its own. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu

export function formatExcerpt({ line, excerpt, caret }: Pick<Finding, 'line' | 'excerpt' | 'caret'>): string[] {
  if (excerpt === '') return []
  const width = excerpt.slice(0, caret).replace(WIDE, '  ').length
  return [`  ${line} | ${printable(excerpt)}`, `  ${' '.repeat(String(line).length)} | ${' '.repeat(width)}^`]
}

export function formatFinding(finding: Finding): string {
  const { file, line, column, severity, rule, message, fix } = finding
  const heading = printable(`${file}:${line}:${column}: ${severity} ${rule}: ${message}`)
  return [heading, ...formatExcerpt(finding), `  fix: ${printable(fix)}`].join('\n')
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** Keeps every error, and the first `most` other findings of each rule in each file. `folded` counts the rest by rule. */
export function foldRepeats(findings: readonly Finding[], most: number): { shown: Finding[]; folded: Map<string, number> } {
  const seen = new Map<string, number>()
  const folded = new Map<string, number>()
  const shown = findings.filter(({ rule, file, severity }) => {
    const key = `${rule} ${file}`
    seen.set(key, (seen.get(key) ?? 0) + 1)
    if (severity === 'error' || seen.get(key)! <= most) return true
    folded.set(rule, (folded.get(rule) ?? 0) + 1)
    return false
  })
  return { shown, folded }
}
