// Watches one canvas while it is mounted, and feeds its card.
import { useEffect, useMemo, useState } from 'react'
import { WatchCanvas } from '../../contract/calls/canvas.ts'
import type { Card } from '../../engine/cards/card.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { useCardHost } from '../cardHost.tsx'
import { type CanvasStatus, feedCanvas } from './feedCanvas.ts'
import { canvasCard, usePanels } from './panels.ts'

export function useCanvas(chat: string, id: string): CanvasStatus & { readonly card: Card } {
  const { call } = usePanels()
  const cards = useCardHost()
  const card = useMemo(() => canvasCard(cards, chat, id), [cards, chat, id])
  // A parked canvas shows at once, before the host has said what is on disk now.
  const [status, setStatus] = useState<CanvasStatus>({ exists: !card.isDormant })

  useEffect(() => {
    card.layout.set('fill')
    const onPiece = feedCanvas(card, id, setStatus)
    const onFailure = (error: unknown, final: boolean): void =>
      void (final && onPiece({ disk: { files: {}, versions: [], problem: (error as Error).message }, drafts: [] }))
    return keepWatching(call, WatchCanvas, { chat, id }, { onPiece, onFailure })
  }, [call, card, chat, id])

  return { card, ...status }
}
