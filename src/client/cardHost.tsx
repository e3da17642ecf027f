// Gives components the card host. Its code is loaded with the first card, so a page without cards does not pay for it.
import { type ComponentType, createContext, type ReactNode, useContext } from 'react'
import type { CardHost } from '../engine/cards/host.ts'
import { type Lazy, lazily, useLoaded } from './onDemand.tsx'

export const CardHostContext = createContext<Lazy<CardHost> | undefined>(undefined)

/** For use inside a component that `withCardHost` has made. */
export const useCardHost = (): CardHost => useContext(CardHostContext)!.get()!

/** Like `onDemand`, and loads the card host beside the component's code. */
export function withCardHost<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const code = lazily(load)
  return (props: Props): ReactNode => {
    const host = useLoaded(useContext(CardHostContext)!)
    const Loaded = useLoaded(code)
    return host && Loaded && <Loaded {...props} />
  }
}
