// Import, in two steps: the reader names a ZIP, and then sees what it holds and can reach. Only the second step writes.
import { type FormEvent, type ReactNode, useRef, useState } from 'react'
import type { Call } from '../../contract/call.ts'
import { type ImportPreview, InstallCanvas, PreviewImport } from '../../contract/calls/sharing.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { toBase64 } from '../../utils/toBase64.ts'
import { Button } from '../ui/controls.tsx'
import { Review } from './Review.tsx'
import { Sheet, useTask } from './Sheet.tsx'
import { useWords } from './words.ts'

interface StepProps {
  readonly call: Call
  readonly chat: string
}

function Choose({ call, chat, onRead }: StepProps & { readonly onRead: (preview: ImportPreview) => void }): ReactNode {
  const words = useWords()
  const { busy, problem, run } = useTask()
  const picker = useRef<HTMLInputElement>(null)
  /** The file or the address, whichever was given last. */
  const [source, setSource] = useState<File | string>('')
  const [sha256, setSha256] = useState('')

  function onSubmit(event: FormEvent): void {
    event.preventDefault()
    void run(async signal => {
      if (source instanceof File && source.size > LIMITS.zipBytes) throw new Error(words.tooLarge(megabytes(LIMITS.zipBytes)))
      const from = source instanceof File ? { zip: await toBase64(source) } : { address: source }
      onRead(await call(PreviewImport, { chat, from, sha256: sha256.trim() || undefined }, { signal }))
    })
  }

  const plain = { spellCheck: false, autoCapitalize: 'off', autoComplete: 'off' }
  return (
    <form onSubmit={onSubmit}>
      <div className="lui-row">
        <Button onClick={() => picker.current!.click()}>{words.chooseFile}</Button>
        <bdi className="lui-grow">{source instanceof File && source.name}</bdi>
        <input
          ref={picker}
          type="file"
          accept=".zip,application/zip"
          hidden
          onChange={({ target }) => {
            setSource(target.files?.[0] ?? source)
            // Or choosing the same file again, after it was mended, would be no change.
            target.value = ''
          }}
        />
      </div>
      <label className="lui-sheet-field">
        {words.address}
        <input
          {...plain}
          inputMode="url"
          placeholder="https://"
          value={source instanceof File ? '' : source}
          onChange={event => setSource(event.target.value)}
        />
      </label>
      <label className="lui-sheet-field">
        {words.sha256}
        <input {...plain} value={sha256} onChange={event => setSha256(event.target.value)} />
      </label>
      {problem}
      <div className="lui-row">
        <span className="lui-quiet lui-grow" aria-live="polite">
          {busy ? words.reading : words.nothingRuns}
        </span>
        <Button primary type="submit" disabled={source === ''} aria-disabled={busy}>
          {words.review}
        </Button>
      </div>
    </form>
  )
}

interface Props extends StepProps {
  readonly onImported: (id: string) => void
  readonly onClose: () => void
}

function Confirm({ call, chat, preview, onImported }: Omit<Props, 'onClose'> & { readonly preview: ImportPreview }): ReactNode {
  const words = useWords()
  const { busy, problem, run } = useTask()
  const [withValues, setWithValues] = useState(true)
  const { bundle, freeId } = preview
  const install = async (): Promise<void> =>
    onImported(await call(InstallCanvas, { chat, bundle: withValues ? bundle : { ...bundle, values: [] } }))
  return (
    <>
      <Review preview={preview} />
      {bundle.values.length > 0 && (
        <label className="lui-sheet-tick">
          <input type="checkbox" checked={withValues} onChange={event => setWithValues(event.target.checked)} />
          {words.withTheirValues(bundle.values.length)}
        </label>
      )}
      {problem}
      <div className="lui-row">
        <span className="lui-quiet lui-grow">
          {freeId === bundle.id ? words.addedAs(freeId) : words.renamed(bundle.id, freeId)}
        </span>
        <Button primary aria-disabled={busy} onClick={() => run(install)}>
          {words.install}
        </Button>
      </div>
    </>
  )
}

export function ImportPanel({ onClose, ...props }: Props): ReactNode {
  const words = useWords()
  const [preview, setPreview] = useState<ImportPreview>()
  return (
    <Sheet title={preview ? words.reviewTitle(preview.title) : words.importTitle} onClose={onClose}>
      {preview ? <Confirm {...props} preview={preview} /> : <Choose {...props} onRead={setPreview} />}
    </Sheet>
  )
}
