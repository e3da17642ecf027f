// What other features add to every card's frame. Each is drawn inside a boundary, so its failure costs only itself.
import { type ComponentType, createContext, type ReactNode, useContext } from 'react'
import { createStore, type Store } from '../../utils/store.ts'
import { Boundary } from '../../layers/Boundary.ts'
import type { Card } from '../../engine/cards/card.ts'
import { useStore } from '../ui/words.ts'

export interface CardProps {
  readonly card: Card
}

export interface Extra {
  readonly id: string
  /**
   * `menu`: an `Action` in the Card menu. `toolbar`: an `Action` shown as an icon, for the few that readers use often.
   * `error`: among the error panel's buttons. `below`: under the card, always mounted.
   */
  readonly place: 'menu' | 'toolbar' | 'error' | 'below'
  readonly Component: ComponentType<CardProps>
}

export const ExtrasContext = createContext<Store<readonly Extra[]>>(createStore([]))

export function Extras({ card, place }: CardProps & Pick<Extra, 'place'>): ReactNode {
  return useStore(useContext(ExtrasContext))
    .filter(extra => extra.place === place)
    .map(({ id, Component }) => (
      <Boundary key={id}>
        <Component card={card} />
      </Boundary>
    ))
}
