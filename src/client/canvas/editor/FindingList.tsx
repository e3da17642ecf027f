// The checker's findings in all files of the canvas, in words. A mark in the text needs a mouse, and this does not.
import type { ReactNode } from 'react'
import type { PlacedFinding } from '../../../contract/calls/editor.ts'
import { useWords } from './words.ts'

interface Props {
  readonly findings: readonly PlacedFinding[]
  /** The file on show, which needs no naming. */
  readonly file: string
  readonly onChoose: (finding: PlacedFinding) => void
}

export function FindingList({ findings, file, onChoose }: Props): ReactNode {
  const words = useWords()
  if (findings.length === 0) return null
  return (
    <ul className="lui-findings" aria-label={words.findings}>
      {findings.map((finding, index) => (
        <li key={index}>
          <button type="button" className="lui-line lui-quiet" data-severity={finding.severity} onClick={() => onChoose(finding)}>
            <span>
              <b>{words.at(words[finding.severity], finding.line, finding.file === file ? undefined : finding.file)}</b>{' '}
              {finding.message} {finding.fix}
            </span>
          </button>
        </li>
      ))}
    </ul>
  )
}
