// What a shared canvas can reach and what it holds, drawn as text. None of it is run.
import { type ReactNode, useState } from 'react'
import type { ImportPreview, Reach } from '../../contract/calls/sharing.ts'
import { language, useStore } from '../ui/words.ts'
import { useWords } from './words.ts'

const MOST_NAMES = 50

const listOf = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` … +${names.length - MOST_NAMES}` : '')

interface Line {
  readonly title: string
  readonly hint?: string
  readonly names: string
  readonly warns?: boolean
}

function ReachList({ reach }: { readonly reach: Reach }): ReactNode {
  const words = useWords()
  const spoken = useStore(language)
  const lines: Line[] = [
    ...reach.capabilities.map(({ module, names, title, hint, here }) => ({
      title: title?.[spoken] ?? words.otherModule,
      hint: here ? words[here] : hint?.[spoken],
      names: `${module}: ${listOf(names)}`,
      warns: here === 'unasked',
    })),
    { ...words.packages, names: listOf(reach.packages) },
    { ...words.origins, names: listOf(reach.origins) },
    { ...words.unread, names: listOf(reach.unread), warns: true },
  ].filter(({ names }) => names !== '')
  return (
    <ul className="lui-reach" aria-label={words.reach}>
      {lines.length === 0 && <li>{words.reachesNothing}</li>}
      {lines.map(({ title, hint, names, warns }) => (
        <li key={title + names} data-warns={warns || undefined}>
          <strong>{title}</strong> <span className="lui-quiet">{hint}</span>
          <code>{names}</code>
        </li>
      ))}
    </ul>
  )
}

function Source({ files }: { readonly files: ImportPreview['bundle']['files'] }): ReactNode {
  const words = useWords()
  const names = Object.keys(files)
  const [chosen, setChosen] = useState(names[0]!)
  return (
    <>
      {names.length > 1 && (
        <select aria-label={words.file} value={chosen} onChange={event => setChosen(event.target.value)}>
          {names.map(name => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <pre className="lui-code" tabIndex={0}>
        {files[chosen]}
      </pre>
    </>
  )
}

export function Review({ preview: { bundle, reach, sha256, leftOut } }: { readonly preview: ImportPreview }): ReactNode {
  const words = useWords()
  return (
    <>
      <span>{words.reach}</span>
      <ReachList reach={reach} />
      <span className="lui-quiet">{words.trust}</span>
      <details>
        <summary>{words.source(Object.keys(bundle.files).length)}</summary>
        <Source files={bundle.files} />
      </details>
      {leftOut.length > 0 && <span className="lui-quiet">{words.leftOut(listOf(leftOut))}</span>}
      <span className="lui-quiet">
        SHA-256 <code>{sha256}</code>
      </span>
    </>
  )
}
