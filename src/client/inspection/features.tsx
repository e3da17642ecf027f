// Inspection in the page: it looks at cards for the node half, and gives every card Point and Save PNG.
// All but the two actions themselves is loaded on demand.
import * as Effect from 'effect/Effect'
import { type ReactNode, useEffect, useLayoutEffect } from 'react'
import { AnswerQuestion, type PageAnswer, type PageQuestion, WatchQuestions } from '../../contract/calls/inspection.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { type Feature, feature } from '../../services/Graph.ts'
import { Theme } from '../../services/page/Theme.ts'
import { Caller } from '../Caller.ts'
import { Cards } from '../Cards.tsx'
import type { CardProps } from '../chrome/extras.tsx'
import { onScreen } from '../chrome/onScreen.ts'
import { onDemand } from '../onDemand.tsx'
import { Action } from '../ui/Menu.tsx'
import { useStore } from '../ui/words.ts'
import type { PointBar as Bar } from './PointBar.tsx'
import { pointing, POINTER, saving } from './state.ts'
import { useWords } from './words.ts'

const IMAGE = 'M3.5 2.5h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1M2.5 11l3.5-3.5 6 6M10.5 5.4v.2'

const looking = Effect.gen(function* () {
  const cards = yield* Cards
  const theme = yield* Theme
  const { call } = yield* Caller

  async function answer(question: PageQuestion): Promise<PageAnswer> {
    const { id } = question
    if (question.kind === 'inspect') {
      const [{ inspect }, host] = await Promise.all([import('../../engine/inspection/inspect.ts'), cards.host.load()])
      return { id, inspection: await inspect(host, question.job, theme.get()) }
    }
    const own = (cards.host.get()?.cards() ?? []).filter(
      ({ spec, frame }) => frame && spec.chat === question.chat && spec.canvas === question.canvas,
    )
    return { id, offer: { hasCard: own.length > 0, wasUsed: own.some(card => card.wasUsed), isVisible: !document.hidden } }
  }

  const onPiece = (question: PageQuestion): void =>
    void answer(question)
      .catch((error: Error) => ({ id: question.id, problem: error.message }))
      .then(answered => call(AnswerQuestion, answered))
      // The node half stops waiting by itself.
      .catch(() => {})
  yield* Effect.acquireRelease(
    Effect.sync(() => keepWatching(call, WatchQuestions, {}, { onPiece })),
    stop => Effect.sync(stop),
  )
})

const loadPointBar = async (): Promise<typeof Bar> => (await import('./PointBar.tsx')).PointBar
const PointBar = onDemand(loadPointBar)
const SavingPng = onDemand(async () => (await import('./SavingPng.tsx')).SavingPng)

function Point({ card }: CardProps): ReactNode {
  const isOn = useStore(pointing)?.card === card
  const { painted } = useStore(card.view)
  // A click or a key may follow at once, before the code that takes it has arrived.
  useEffect(() => void loadPointBar().catch(() => {}), [])
  useLayoutEffect(() => {
    const frame = isOn ? onScreen(card).frame : undefined
    frame?.holdInput(true)
    return () => frame?.holdInput(false)
  }, [card, isOn])

  const toggle = (): void => pointing.set(isOn ? undefined : { card })
  return <Action label={useWords().point} path={POINTER} pressed={isOn} disabled={!painted} onClick={toggle} />
}

function SavePng({ card }: CardProps): ReactNode {
  const { painted } = useStore(card.view)
  return <Action label={useWords().savePng} path={IMAGE} disabled={!painted} onClick={() => saving.set({ card })} />
}

const actions = Effect.gen(function* () {
  const cards = yield* Cards
  const { call } = yield* Caller

  function Status({ card }: CardProps): ReactNode {
    const save = useStore(saving)
    return (
      <>
        {useStore(pointing)?.card === card && <PointBar call={call} card={card} />}
        {save?.card === card && <SavingPng request={save} />}
      </>
    )
  }
  yield* cards.extend({ id: 'point', place: 'toolbar', Component: Point })
  yield* cards.extend({ id: 'save-png', place: 'menu', Component: SavePng })
  yield* cards.extend({ id: 'point-and-png-status', place: 'below', Component: Status })
})

export const features: readonly Feature[] = [
  feature({ name: 'looking at cards', needs: [Cards, Theme, Caller], start: looking }),
  feature({ name: 'Point and Save PNG', needs: [Cards, Caller], start: actions }),
]
