// Keeps a chat's names along the top of the panel true to what the reader closes, renames and deletes.
import { type CanvasPiece, WatchCanvas } from '../../../contract/calls/canvas.ts'
import { retargetText } from '../../../contract/retarget.ts'
import type { CardHost } from '../../../engine/cards/host.ts'
import { canvasCard, type Panels } from '../panels.ts'

/** If it was in front, its neighbour comes forward, or the list when it was the last. */
export function closeTab({ stateOf, update }: Panels, chat: string, id: string): void {
  const { ids, id: front } = stateOf(chat)
  const left = ids.filter(other => other !== id)
  update(chat, { ids: left, id: front === id ? left[Math.min(ids.indexOf(id), left.length - 1)] : front })
}

/** Unsaved source is kept by file name, so it needs the canvas's files, which come with the first piece of a watch. */
function moveEdits({ call, edits }: Panels, chat: string, from: string, to: string): Promise<unknown> {
  const stop = new AbortController()
  const onPiece = ({ disk }: CanvasPiece): void => {
    stop.abort()
    for (const [file, onDisk] of Object.entries(disk?.files ?? {})) {
      const oldFile = from + file.slice(to.length)
      const edit = edits.get(chat, oldFile)
      if (!edit) continue
      // If the rename has changed the file's imports, the draft needs the same change, or its save would be refused as stale.
      const follow = (text: string): string => (onDisk === edit.base ? text : retargetText(text, file, from, to))
      edits.set(chat, file, { base: follow(edit.base), text: follow(edit.text) })
      edits.set(chat, oldFile, undefined)
    }
  }
  return call(WatchCanvas, { chat, id: to }, { signal: stop.signal, onPiece }).catch(() => {})
}

/** The tab takes the new name, and the canvas starts again under it. */
export function followRename(panels: Panels, cards: CardHost, chat: string, from: string, to: string): void {
  // Either name's card may hold the plain state of a canvas that is no longer there.
  for (const card of [canvasCard(cards, chat, from), canvasCard(cards, chat, to)])
    if (card.spec.canvas === from || !card.isPlaced) card.forget()
  const { ids, id } = panels.stateOf(chat)
  panels.update(chat, { ids: [...new Set(ids.map(other => (other === from ? to : other)))], id: id === from ? to : id })
  void moveEdits(panels, chat, from, to)
}
