// What stands in a reply for one card or patch: the running card if this is its current version, and one line otherwise.
import { type ReactNode, useLayoutEffect, useState, useSyncExternalStore } from 'react'
import type { Fence } from '../../contract/fence.ts'
import type { CardHost } from '../../engine/cards/host.ts'
import { keyOf, type Outcome, type Version } from '../../markdown/versions.ts'
import { InlineCard } from '../chrome/InlineCard.tsx'
import { Icon, reveal } from '../ui/controls.tsx'
import { Changes } from './Changes.tsx'
import type { ChatVersions } from './chatVersions.ts'
import { RunningCard, useCard, usePreview } from './RunningCard.tsx'
import { useWords } from './words.ts'

interface LineProps {
  readonly text: string
  readonly failed?: boolean
  /** Drawn only while the line is open. */
  readonly children: ReactNode
}

function Line({ text, failed, children }: LineProps): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <div className="lui-drawer">
      <button
        type="button"
        className="lui-line lui-quiet"
        data-failed={failed}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon path={open ? 'm4 6 4 4 4-4' : 'm6 4 4 4-4 4'} />
        <span>{text}</span>
      </button>
      {open && children}
    </div>
  )
}

function PatchLine({ outcome, hasLog }: { readonly outcome: Outcome; readonly hasLog: boolean }): ReactNode {
  const words = useWords()
  const { fence, version, target, failure } = outcome
  const name = target?.name ?? fence.id

  function describe(): string {
    if (fence.phase === 'unfinished') return words.stopped(name)
    if (fence.phase === 'complete' && version) return words.changed(version.name, version.number)
    if (failure && hasLog) return failure.reason === 'no-card' ? words.noCard : words.failed(name)
    return words.changing(name)
  }

  return (
    <Line text={describe()} failed={failure && hasLog}>
      {version ? (
        <Changes version={version} />
      ) : (
        <pre ref={reveal} className="lui-code lui-revealed" tabIndex={0} role="group" aria-label={words.changes}>
          {fence.text}
        </pre>
      )}
    </Line>
  )
}

function EarlierCard({
  cards,
  chat,
  version,
}: {
  readonly cards: CardHost
  readonly chat: string
  readonly version: Version
}): ReactNode {
  return <InlineCard card={usePreview(useCard(cards, chat, version), version)!} />
}

interface Props {
  readonly cards: CardHost
  readonly versions: ChatVersions
  readonly chat: string
  /** Must be the same object for as long as the fence is unchanged. */
  readonly fence: Fence
  /** Set when the host would fold this reply away. */
  readonly fold?: { readonly key: number; readonly open: () => void }
}

export function FenceView({ cards, versions, chat, fence, fold }: Props): ReactNode {
  const words = useWords()
  const { place } = fence
  useLayoutEffect(() => versions.mount(place), [versions, place])
  useLayoutEffect(() => versions.show(fence), [versions, fence])
  const outcome = useSyncExternalStore(versions.subscribe, () => versions.outcomeAt(place))
  const hasLog = useSyncExternalStore(versions.subscribe, () => versions.hasLog)
  const version = outcome?.version
  const runsHere = useSyncExternalStore(
    versions.subscribe,
    () => version !== undefined && versions.currentOf(version) === version,
  )
  // Once for each fold: the reader may still fold the turn by hand.
  // oxlint-disable-next-line react-hooks/exhaustive-deps
  useLayoutEffect(() => void (runsHere && fold?.open()), [fold?.key, runsHere])

  if (!outcome) return null
  const isPatch = outcome.fence.kind === 'patch'
  return (
    <>
      {isPatch && <PatchLine outcome={outcome} hasLog={hasLog} />}
      {version && runsHere && <RunningCard key={keyOf(version.origin)} cards={cards} chat={chat} version={version} />}
      {version && !runsHere && !isPatch && (
        <Line text={words.earlier(version.name, version.number)}>
          <EarlierCard cards={cards} chat={chat} version={version} />
        </Line>
      )}
    </>
  )
}
