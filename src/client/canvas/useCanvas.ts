// Watches one canvas while it is mounted, and feeds its card.
// A first write streams into the card itself. A rewrite streams into a preview, so that the card keeps running behind it and
// takes the finished files in one step, with its state and its timers.
import { useEffect, useMemo, useState } from 'react'
import { type CanvasDisk, WatchCanvas } from '../../contract/calls/canvas.ts'
import { entryOf } from '../../contract/canvas.ts'
import type { Card } from '../../engine/cards/card.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { usePanels } from './panels.ts'
import { applyPiece, type LiveCanvas } from './live.ts'

export interface OpenCanvas {
  readonly card: Card
  readonly disk?: CanvasDisk
  /** Whether the card has a source that still stands. */
  readonly exists: boolean
  readonly rewrite?: Card
}

export function useCanvas(chat: string, id: string): OpenCanvas {
  const { call, cards } = usePanels()
  const card = useMemo(() => cards.card({ id: `${chat}/canvas/${id}`, chat, canvas: id }), [cards, chat, id])
  const [disk, setDisk] = useState<CanvasDisk>()
  const [exists, setExists] = useState(false)
  const [rewrite, setRewrite] = useState<Card>()

  useEffect(() => {
    const entry = entryOf(id)
    let live: LiveCanvas = { drafts: {} }
    let preview: Card | undefined
    let holding = false
    card.layout.set('fill')

    /** The preview stays until the card has caught up, or the old version would flash between them. */
    function dropPreview(): void {
      const { settled, fault, unavailable } = card.view.get()
      if (preview && !holding && (settled || fault || unavailable)) setRewrite((preview = undefined))
    }

    function feed(): void {
      const { files = {}, problem } = live.disk ?? {}
      const writing = Object.keys(live.drafts).at(-1)
      const drafted = { ...files, ...live.drafts }
      const phase = card.source.get()?.phase
      const wasHolding = holding
      holding = writing !== undefined && entry in files && phase !== 'streaming'
      if (entry in files && (writing === undefined || (holding && !wasHolding)))
        card.setSource({ entry, files, phase: 'complete' })
      if (holding && !wasHolding) setRewrite((preview = card.twin()))
      const target = holding ? preview : card
      if (writing !== undefined && entry in drafted) target?.setSource({ entry, files: drafted, phase: 'streaming', writing })
      setExists(entry in drafted || (problem !== undefined && phase === 'complete'))
      setDisk(live.disk)
      dropPreview()
    }

    const unsubscribe = card.view.subscribe(dropPreview)
    const stop = keepWatching(
      call,
      WatchCanvas,
      { chat, id },
      {
        onPiece(piece) {
          live = applyPiece(live, piece)
          feed()
        },
        onFailure: (error, final) => final && setDisk({ files: {}, versions: [], problem: (error as Error).message }),
      },
    )
    return () => {
      unsubscribe()
      stop()
    }
  }, [call, card, chat, id])

  return { card, disk, exists, rewrite }
}
