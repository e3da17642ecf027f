// The static checks of a card, with their findings placed in the user's own files.
import type { CheckResult, Finding } from '../../contract/finding.ts'
import { check } from '../../checker/check.ts'
import type { FoundCard } from '../cards.ts'

export const locateAll = (findings: readonly Finding[], { locate }: FoundCard): Finding[] =>
  findings.map(finding => ({ ...finding, ...locate(finding) }))

export function readCard(found: FoundCard, cdn: string | undefined): CheckResult {
  const { findings, skipped } = check(found.source, cdn !== 'off')
  return { findings: locateAll(findings, found), skipped }
}
