// Share and Add to library for the card on screen: their items in its menu, and what they show under it.
import type { ReactNode } from 'react'
import type { Call } from '../../contract/call.ts'
import { type Subject, valuesOf } from '../../contract/calls/sharing.ts'
import type { Card } from '../../engine/cards/card.ts'
import { createStore, type WritableStore } from '../../utils/store.ts'
import type { CardProps } from '../chrome/extras.tsx'
import { onScreen } from '../chrome/onScreen.ts'
import { useStore } from '../ui/words.ts'
import { SharingActions } from './SharingActions.tsx'

const notes = new WeakMap<Card, WritableStore<ReactNode>>()

function noteOf(card: Card): WritableStore<ReactNode> {
  if (!notes.has(card)) notes.set(card, createStore<ReactNode>(undefined))
  return notes.get(card)!
}

function subjectOf(card: Card): Subject {
  const shown = onScreen(card)
  const { entry, files } = shown.source.get()!
  return { entry, files, values: valuesOf(shown.stored.values()) }
}

function Items({ card, call }: CardProps & { readonly call: Call }): ReactNode {
  const isWhole = useStore(card.source)?.phase === 'complete'
  return (
    <SharingActions
      call={call}
      chat={card.spec.chat}
      subject={() => subjectOf(card)}
      show={noteOf(card).set}
      disabled={!isWhole}
    />
  )
}

const Note = ({ card }: CardProps): ReactNode => useStore(noteOf(card))

export const CardSharing = ({
  card,
  call,
  place,
}: CardProps & { readonly call: Call; readonly place: 'menu' | 'below' }): ReactNode =>
  place === 'menu' ? <Items card={card} call={call} /> : <Note card={card} />
