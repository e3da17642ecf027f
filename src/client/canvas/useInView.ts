// Lets the node half know which canvas the reader is looking at, so that it can tell the model.
import { type RefObject, useEffect } from 'react'
import { ViewCanvas } from '../../contract/calls/canvas.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { usePanels } from './panels.ts'

/** A canvas stays mounted behind the list and in a folded sidebar, so being mounted does not mean that it is in view. */
export function useInView(stage: RefObject<HTMLElement | null>, chat: string, id: string): void {
  const { call } = usePanels()
  useEffect(() => {
    let stop: (() => void) | undefined
    const observer = new IntersectionObserver(entries => {
      stop?.()
      stop = entries.at(-1)!.isIntersecting ? keepWatching(call, ViewCanvas, { chat, id }, { onPiece() {} }) : undefined
    })
    observer.observe(stage.current!)
    return () => {
      observer.disconnect()
      stop?.()
    }
  }, [call, stage, chat, id])
}
