// The ways into the panel: the Canvases button of a chat, and Save as canvas on an inline card.
import { type ReactNode, useEffect, useRef } from 'react'
import { CreateCanvas, WatchWrites } from '../../contract/calls/canvas.ts'
import { TellSaved } from '../../contract/calls/versions.ts'
import { createStore } from '../../utils/store.ts'
import type { Card } from '../../engine/cards/card.ts'
import { entryText } from '../chrome/entryText.ts'
import type { Extra } from '../chrome/extras.tsx'
import { JUST_NOW_MS } from '../../engine/cards/passes.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { Button, Icon, IconButton } from '../ui/controls.tsx'
import { Action } from '../ui/Menu.tsx'
import { useStore } from '../ui/words.ts'
import { canvasCard, type Panels, usePanels } from './panels.ts'
import { CANVAS_ICONS, Problem } from './pieces.tsx'
import { useExplain, useWords } from './words.ts'

interface ButtonProps {
  readonly sessionId: string
  readonly withWords?: boolean
}

/** The host draws it for as long as its chat is on screen, so it is also what listens for that chat's writes. */
export function CanvasesButton({ sessionId: chat, withWords }: ButtonProps): ReactNode {
  const { canvases } = useWords()
  const panels = usePanels()
  const holder = useRef<HTMLSpanElement>(null)

  useEffect(() => {
    const shown = { chat, button: holder.current!.querySelector('button')! }
    panels.onScreen.set(shown)
    const stop = keepWatching(
      panels.call,
      WatchWrites,
      { chat },
      {
        onPiece({ id, write, ageMs }) {
          // A write from before this page was loaded is being revisited.
          if (ageMs < Math.min(performance.now(), JUST_NOW_MS))
            panels.cards.load().then(
              cards => canvasCard(cards, chat, id).authority.passes.grant(write),
              () => {},
            )
          if (write === panels.stateOf(chat).write) return
          panels.update(chat, { write })
          panels.show(chat, id)
        },
      },
    )
    return () => {
      stop()
      if (panels.onScreen.get() === shown) panels.onScreen.set(undefined)
    }
  }, [panels, chat])

  return (
    <span ref={holder} className={withWords ? 'lui-canvases-line' : 'lui-row'}>
      {withWords ? (
        <Button onClick={() => panels.show(chat)}>
          <Icon path={CANVAS_ICONS.canvas} />
          {canvases}
        </Button>
      ) : (
        <IconButton label={canvases} path={CANVAS_ICONS.canvas} onClick={() => panels.show(chat)} />
      )}
    </span>
  )
}

/** A chat has no header until its first message, so until then the button is over the composer. */
export const EmptyChatButton = ({
  sessionId,
  session,
}: ButtonProps & { readonly session?: { readonly blank?: boolean } }): ReactNode =>
  session?.blank === true && <CanvasesButton sessionId={sessionId} withWords />

export function saveAsCanvas({ call, show }: Panels): readonly Extra[] {
  /** The latest save, while it runs or once it has failed. */
  const latest = createStore<{ readonly card: Card; readonly failure?: unknown } | undefined>(undefined)

  async function save(card: Card): Promise<void> {
    if (latest.get()?.card === card && latest.get()?.failure === undefined) return
    const { chat } = card.spec
    latest.set({ card })
    try {
      const canvas = await call(CreateCanvas, { chat, source: entryText(card), stored: card.stored.values() })
      // The canvas is saved even on a host where the model cannot be told.
      call(TellSaved, { chat, place: card.spec.place, canvas }).catch(() => {})
      show(chat, canvas)
      latest.set(undefined)
    } catch (failure) {
      latest.set({ card, failure })
    }
  }

  function SaveButton({ card }: { readonly card: Card }): ReactNode {
    const label = useWords().saveAs
    const complete = useStore(card.source)?.phase === 'complete'
    if (card.spec.canvas !== undefined) return null
    return <Action label={label} path={CANVAS_ICONS.canvas} disabled={!complete} onClick={() => save(card)} />
  }

  function SaveFailure({ card }: { readonly card: Card }): ReactNode {
    const explain = useExplain()
    const attempt = useStore(latest)
    return attempt?.card === card && attempt.failure !== undefined && <Problem text={explain(attempt.failure)} />
  }

  return [
    { id: 'save-as-canvas', place: 'menu', Component: SaveButton },
    { id: 'save-as-canvas-failure', place: 'below', Component: SaveFailure },
  ]
}
