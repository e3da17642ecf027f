// One list of the Storage settings: the largest few, and the rest on request.
import { type ReactNode, useState } from 'react'
import type { Kept } from '../../contract/calls/storage.ts'
import { Button } from '../ui/controls.tsx'
import { formatBytes } from '../ui/formatBytes.ts'
import { language } from '../ui/words.ts'
import { useWords } from './storageWords.ts'

interface Row extends Kept {
  readonly name: string
  /** Tells apart two of one name. */
  readonly where?: string
  readonly note?: string
}

const FIRST_ROWS = 5

function Entry({ name, where, note, bytes, values, versions, pictures, setAside, written }: Row): ReactNode {
  const words = useWords()
  const facts = [
    values > 0 && words.values(formatBytes(values)),
    versions > 0 && words.versions(formatBytes(versions)),
    pictures > 0 && words.pictures(formatBytes(pictures)),
    new Date(written).toLocaleDateString(language.get(), { dateStyle: 'medium' }),
    note,
  ]
  return (
    <li>
      <span>{name}</span>
      <span>{formatBytes(bytes)}</span>
      {where && <div className="lui-quiet">{where}</div>}
      <div className="lui-quiet">{facts.filter(Boolean).join(' · ')}</div>
      {setAside.length > 0 && (
        <details className="lui-quiet">
          <summary>{words.setAside(setAside.length)}</summary>
          {setAside.map(file => (
            <div key={file.path}>
              <code>{file.path}</code> · {formatBytes(file.bytes)}
            </div>
          ))}
        </details>
      )}
    </li>
  )
}

export function StorageList({ title, rows = [] }: { readonly title: string; readonly rows?: readonly Row[] }): ReactNode {
  const words = useWords()
  const [showsAll, setShowsAll] = useState(false)
  if (rows.length === 0) return null
  return (
    <div>
      <h4>{title}</h4>
      <ul aria-label={title}>
        {(showsAll ? rows : rows.slice(0, FIRST_ROWS)).map((row, index) => (
          <Entry key={index} {...row} />
        ))}
      </ul>
      {rows.length > FIRST_ROWS && (
        <Button onClick={() => setShowsAll(!showsAll)}>{showsAll ? words.fewer : words.all(rows.length)}</Button>
      )}
    </div>
  )
}
