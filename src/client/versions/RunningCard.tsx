// A card at the place of its current version, with the way to step through the earlier ones.
import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react'
import { inlineSource } from '../../contract/source.ts'
import type { Card } from '../../engine/cards/card.ts'
import type { CardHost } from '../../engine/cards/host.ts'
import type { Version } from '../../markdown/versions.ts'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { IconButton, ICONS } from '../ui/controls.tsx'
import { Drawer } from '../ui/Drawer.tsx'
import { Action } from '../ui/Menu.tsx'
import { Changes } from './Changes.tsx'
import { RunningVersion } from './context.ts'
import { useWords } from './words.ts'

/** One `Card` runs every version, which is how the reader's state follows it from place to place. */
export function useCard(cards: CardHost, chat: string, { origin: { turn, step, index } }: Version): Card {
  return useMemo(
    () => cards.card({ id: [chat, turn, step, 'card', index].join('/'), chat, place: { turn, step, index } }),
    [cards, chat, turn, step, index],
  )
}

/** An earlier version runs in a card of its own, so that looking at it does not disturb the current one. */
export function usePreview(card: Card, version: Version | undefined): Card | undefined {
  const source = version?.source
  return useMemo(() => {
    if (source === undefined) return undefined
    const preview = card.twin()
    preview.setSource(inlineSource(source, 'complete'))
    return preview
  }, [card, source])
}

function versionNumbered(newest: Version, number: number | undefined): Version | undefined {
  let version = newest.previous
  while (version && version.number !== number) version = version.previous
  return version
}

interface StepperProps {
  readonly shown: Version
  readonly newest: number
  readonly onChoose: (number: number) => void
}

function Stepper({ shown, newest, onChoose }: StepperProps): ReactNode {
  const words = useWords()
  // Not `disabled`, which would drop the keyboard's focus at either end.
  function step(label: string, path: string, to: number): ReactNode {
    const exists = to >= 1 && to <= newest
    return <IconButton label={label} path={path} aria-disabled={!exists} onClick={exists ? () => onChoose(to) : undefined} />
  }
  return (
    <div className="lui-row">
      {step(words.older, ICONS.older, shown.number - 1)}
      {step(words.newer, ICONS.newer, shown.number + 1)}
      <span className="lui-quiet" role="status">
        {words.version(shown.number, newest)} · {shown.number === newest ? words.current : words.preview}
      </span>
    </div>
  )
}

interface Props {
  readonly cards: CardHost
  readonly chat: string
  readonly version: Version
}

export function RunningCard({ cards, chat, version }: Props): ReactNode {
  const words = useWords()
  const card = useCard(cards, chat, version)
  const { number, edits, previous } = version
  // A component that is half written again would unmount the reader's fields, so a card in use takes a whole rewrite in one step.
  const [wasUsed] = useState(card.wasUsed)
  const waits = wasUsed && previous !== undefined && !edits && version.phase === 'streaming'
  const running = waits ? previous : version
  const { source, phase } = running
  useLayoutEffect(() => card.setSource(inlineSource(source, phase)), [card, source, phase])

  /** The number of the version on screen, while Versions is open. */
  const [chosen, setChosen] = useState<number>()
  const earlier = versionNumbered(version, chosen)
  const preview = usePreview(card, earlier)
  const toggle = (): void => setChosen(chosen === undefined ? number : undefined)

  return (
    <RunningVersion.Provider value={preview || waits ? undefined : version}>
      <InlineCard
        card={preview ?? card}
        status={waits ? words.rewriting(version.source.split('\n').length) : edits && ''}
        icons={
          number > 1 && <Action label={words.versions} path={ICONS.versions} pressed={chosen !== undefined} onClick={toggle} />
        }
      >
        {chosen !== undefined && (
          <Drawer
            title={words.versions}
            heading={<Stepper shown={earlier ?? version} newest={number} onChoose={setChosen} />}
            onClose={toggle}
          >
            <Changes version={earlier ?? version} />
          </Drawer>
        )}
      </InlineCard>
    </RunningVersion.Provider>
  )
}
