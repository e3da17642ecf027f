// The lines that differ between two sources, with a few around each.
import { structuredPatch } from 'diff'
import { type ReactNode, useMemo } from 'react'
import { reveal } from '../ui/controls.tsx'
import { useWords } from './words.ts'

const CONTEXT_LINES = 2
/** Comparing two long sources with little in common would hold the page for seconds. */
const MOST_EDITS = 2000

const TAGS: Readonly<Record<string, 'ins' | 'del'>> = { '+': 'ins', '-': 'del' }

function hunksOf(before: string, after: string): readonly { readonly newStart: number; readonly lines: readonly string[] }[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, maxEditLength: MOST_EDITS })
  return patch?.hunks ?? [{ newStart: 1, lines: [before.replace(/^/gm, '-'), after.replace(/^/gm, '+')] }]
}

export function Diff({ before, after }: { readonly before: string; readonly after: string }): ReactNode {
  const words = useWords()
  const hunks = useMemo(() => hunksOf(before, after), [before, after])
  if (hunks.length === 0) return <span className="lui-quiet">{words.noChanges}</span>
  return (
    <pre ref={reveal} className="lui-code lui-diff lui-revealed" tabIndex={0} role="group" aria-label={words.changes}>
      {hunks.map(({ newStart, lines }) => [
        <i key="start">{words.line(newStart)}</i>,
        // A line that starts with a backslash is the library's note that a source has no final line break.
        lines
          .filter(line => !line.startsWith('\\'))
          .map((line, at) => {
            const Line = TAGS[line.charAt(0)] ?? 'span'
            return <Line key={at}>{line}</Line>
          }),
      ])}
    </pre>
  )
}
