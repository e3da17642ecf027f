// A card in the transcript: its stage, what it has to say, and its actions.
import { memo, type ReactNode, useEffect, useRef, useState } from 'react'
import { ICONS } from '../ui/controls.tsx'
import { Drawer } from '../ui/Drawer.tsx'
import { Action } from '../ui/Menu.tsx'
import { useStore } from '../ui/words.ts'
import { useReset } from './actions.tsx'
import { entryText } from './entryText.ts'
import { ActivityList } from './ActivityList.tsx'
import { Approval } from './Approval.tsx'
import { type CardProps, Extras } from './extras.tsx'
import { Problems } from './Problems.tsx'
import { Progress, Stage } from './Stage.tsx'
import { Toolbar } from './Toolbar.tsx'
import { useWords } from './words.ts'

function Source({ card }: CardProps): ReactNode {
  useStore(card.source)
  return (
    <pre className="lui-code" tabIndex={0} aria-label={useWords().source}>
      <code>{entryText(card)}</code>
    </pre>
  )
}

interface Props extends CardProps {
  /** Stands in place of the line that tells how far the source has come. */
  readonly status?: string
  /** More icons for the toolbar, and what they open under it. */
  readonly icons?: ReactNode
  readonly children?: ReactNode
}

export const InlineCard = memo(function InlineCard({ card, status, icons, children }: Props): ReactNode {
  const words = useWords()
  const { painted, settled, unavailable } = useStore(card.view)
  const [shown, setShown] = useState<'source' | 'activity'>()
  const reset = useReset(card)
  const toggle = (name: typeof shown) => () => setShown(shown === name ? undefined : name)

  // Moving an iframe reloads it, so the card is a dialog all along, and Expand only lifts it to the top layer.
  const dialog = useRef<HTMLDialogElement>(null)
  const expanded = useStore(card.layout) === 'fill'
  useEffect(() => {
    if (!expanded) return
    const element = dialog.current!
    const collapse = (): void => card.layout.set('fit')
    const stop = card.escapes.subscribe(collapse)
    const opener = document.activeElement as HTMLElement | null
    element.showModal()
    opener?.focus()
    return () => {
      stop()
      element.close()
      collapse()
    }
  }, [card, expanded])

  return (
    <div style={expanded ? { height: card.view.get().height } : undefined}>
      <dialog
        ref={dialog}
        className="lui-card"
        role={expanded ? undefined : 'group'}
        aria-label={words.card}
        onClose={event => event.currentTarget.open || card.layout.set('fit')}
      >
        <Stage card={card} />
        <Approval card={card} />
        <Problems card={card} />
        <Extras card={card} place="below" />
        <Toolbar
          card={card}
          status={status ?? ((painted || settled) && <Progress card={card} />)}
          icons={
            <>
              {icons}
              <Action
                label={expanded ? words.collapse : words.expand}
                path={expanded ? ICONS.collapse : ICONS.expand}
                onClick={() => card.layout.set(expanded ? 'fit' : 'fill')}
              />
            </>
          }
          items={
            <>
              <Action label={words.source} path={ICONS.source} pressed={shown === 'source'} onClick={toggle('source')} />
              <Action label={words.activity} path={ICONS.activity} pressed={shown === 'activity'} onClick={toggle('activity')} />
              {reset.action}
            </>
          }
        />
        {reset.question}
        {children}
        {shown && (
          <Drawer key={shown} title={words[shown]} onClose={toggle(shown)}>
            {shown === 'source' ? <Source card={card} /> : <ActivityList card={card} />}
          </Drawer>
        )}
        {unavailable && shown !== 'source' && <Source card={card} />}
      </dialog>
    </div>
  )
})
