// What the home needs of the open canvas: when it was used, a picture of it, and whether it has been renamed.
import { useEffect } from 'react'
import type { CanvasDisk } from '../../../contract/calls/canvas.ts'
import { NoteUse, SavePicture } from '../../../contract/calls/home.ts'
import { entryOf } from '../../../contract/canvas.ts'
import type { Card } from '../../../engine/cards/card.ts'
import { pictureOf } from '../../../engine/inspection/picture.ts'
import { toBase64 } from '../../../utils/toBase64.ts'
import { useCardHost } from '../../cardHost.tsx'
import { useStore } from '../../ui/words.ts'
import { type Panels, usePanels } from '../panels.ts'
import { followRename } from './openNames.ts'

/** Taking a picture holds the card's thread for a moment, so it waits for the card to settle, and for the reader to pause. */
const AFTER_START_MS = 1500
const AFTER_USE_MS = 5000
/** A reader who stays in a canvas has its last use noted this often. */
const NOTE_EVERY_MS = 60_000
const PICTURE = { width: 240, aspect: 4 / 3 }

async function savePicture({ call, theme }: Panels, card: Card, id: string): Promise<void> {
  const { scheme } = theme.get()
  const height = (card.frame?.element.clientWidth ?? 0) / PICTURE.aspect
  const picture = await pictureOf(card, { box: { height }, scale: 1, longestSide: PICTURE.width, hidePasswords: true })
  if (theme.get().scheme === scheme) await call(SavePicture, { chat: card.spec.chat, id, scheme, png: await toBase64(picture) })
}

/** Nothing here is worth an error on screen: the list shows an older time, or no picture. */
const quietly = (work: Promise<unknown>): void => void work.catch(() => {})

export function useOpenCanvas(chat: string, id: string, card: Card, disk: CanvasDisk | undefined): void {
  const panels = usePanels()
  const cards = useCardHost()
  const { scheme } = useStore(panels.theme)
  const { painted, settled, fault } = useStore(card.view)
  const isOnDisk = disk !== undefined && entryOf(id) in disk.files
  const isInFront = useStore(panels.states)[chat]?.listing !== true
  const renamedTo = disk?.renamedTo

  useEffect(() => {
    if (renamedTo !== undefined) followRename(panels, cards, chat, id, renamedTo)
  }, [panels, cards, chat, id, renamedTo])

  useEffect(() => {
    if (!isOnDisk || !isInFront) return
    let notedAt = 0
    function note(): void {
      if (Date.now() - notedAt < NOTE_EVERY_MS) return
      notedAt = Date.now()
      quietly(panels.call(NoteUse, { chat, id }))
    }
    note()
    return card.events.subscribe(() => card.events.get()?.type === 'touched' && note())
  }, [panels, card, chat, id, isOnDisk, isInFront])

  const looksRight = isOnDisk && painted && settled && !fault
  useEffect(() => {
    if (!looksRight) return
    const take = (): void => quietly(savePicture(panels, card, id))
    let timer = setTimeout(take, AFTER_START_MS)
    const stop = card.events.subscribe(() => {
      if (card.events.get()?.type !== 'touched') return
      clearTimeout(timer)
      timer = setTimeout(take, AFTER_USE_MS)
    })
    return () => {
      stop()
      clearTimeout(timer)
    }
  }, [panels, card, id, scheme, looksRight])
}
