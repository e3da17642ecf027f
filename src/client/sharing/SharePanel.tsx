// Share: asks whether the saved values go along, downloads the ZIP, and shows its SHA-256.
import { type ReactNode, useState } from 'react'
import { ShareCanvas } from '../../contract/calls/sharing.ts'
import { copyText } from '../chrome/actions.tsx'
import { Button, IconButton, ICONS } from '../ui/controls.tsx'
import { download } from '../ui/download.ts'
import type { SharingProps } from './SharingActions.tsx'
import { Sheet, useTask } from './Sheet.tsx'
import { useWords } from './words.ts'

export function SharePanel({ call, chat, subject, title, onClose }: SharingProps & { readonly onClose: () => void }): ReactNode {
  const words = useWords()
  const { busy, problem, run } = useTask()
  const [withValues, setWithValues] = useState(false)
  const [saved, setSaved] = useState<{ readonly name: string; readonly sha256: string; readonly copied?: boolean }>()

  async function save(signal: AbortSignal): Promise<void> {
    const { name, zip, sha256 } = await call(ShareCanvas, { chat, subject: subject(), withValues }, { signal })
    download(name, new Blob([Uint8Array.from(atob(zip), byte => byte.charCodeAt(0))], { type: 'application/zip' }))
    setSaved({ name, sha256 })
  }

  return (
    <Sheet title={words.shareTitle(title)} onClose={onClose}>
      <span className="lui-quiet">{withValues ? words.sharesValues : words.sharesSource}</span>
      <div className="lui-row">
        <label className="lui-grow lui-sheet-tick">
          <input type="checkbox" checked={withValues} onChange={event => setWithValues(event.target.checked)} />
          {words.withMyValues}
        </label>
        <Button primary aria-disabled={busy} onClick={() => run(save)}>
          {words.download}
        </Button>
      </div>
      {problem}
      {saved && (
        <div className="lui-row" role="status">
          <span className="lui-quiet lui-grow">
            {words.downloaded(saved.name)} <code>{saved.sha256}</code>
          </span>
          <IconButton
            label={words.copySha256}
            path={saved.copied ? ICONS.done : ICONS.copy}
            onClick={() => setSaved({ ...saved, copied: copyText(saved.sha256) })}
          />
        </div>
      )}
    </Sheet>
  )
}
