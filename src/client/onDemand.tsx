// Keeps a component's code out of client.js until it is first drawn.
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react'

/**
 * The component draws nothing until its code has arrived.
 *
 *   const Editor = onDemand(async () => (await import('./Editor.tsx')).Editor)
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Loaded = lazy(async () => ({ default: await load() }))
  return (props: Props): ReactNode => (
    <Suspense>
      <Loaded {...props} />
    </Suspense>
  )
}
