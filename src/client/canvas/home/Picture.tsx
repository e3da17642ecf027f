// A canvas as it looked when it was last open. One that has never been open has an icon: the list runs no canvas.
import { type ReactNode, useEffect, useState } from 'react'
import { ReadPicture } from '../../../contract/calls/home.ts'
import { Icon } from '../../ui/controls.tsx'
import { useStore } from '../../ui/words.ts'
import { usePanels } from '../panels.ts'
import { CANVAS_ICONS } from '../pieces.tsx'

interface Props {
  readonly chat: string
  readonly id: string
  /** See `ListedCanvas.picture`. */
  readonly stamp?: string
}

export function Picture({ chat, id, stamp }: Props): ReactNode {
  const { call, theme } = usePanels()
  const { scheme } = useStore(theme)
  const [png, setPng] = useState<string | null>(null)

  useEffect(() => {
    if (stamp === undefined) return
    const stop = new AbortController()
    call(ReadPicture, { chat, id, scheme }, { signal: stop.signal }).then(setPng, () => {})
    return () => stop.abort()
  }, [call, chat, id, scheme, stamp])

  return (
    <span className="lui-home-picture">
      {stamp && png ? <img alt="" src={`data:image/png;base64,${png}`} /> : <Icon path={CANVAS_ICONS.canvas} />}
    </span>
  )
}
