// sonner in the host's colours. Models call `toast` and leave the Toaster to an app that is not there, so one stands in.
import { useLayoutEffect, useSyncExternalStore, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { Toaster as Original, type ToasterProps } from 'sonner'
import { createStore } from '../../contract/store.ts'

export * from 'sonner'

const COLOURS = {
  '--normal-bg': 'var(--color-layer-2)',
  '--normal-text': 'var(--color-label)',
  '--normal-border': 'var(--color-line-2)',
  fontFamily: 'inherit',
}

/** How many Toasters the card has mounted. */
const mounted = createStore(0)

function Themed({ style, ...props }: ToasterProps): ReactNode {
  if (props.theme === 'light' || props.theme === 'dark') return <Original {...props} style={style} />
  return (
    <>
      <style href="sonner" precedence="library">
        {
          "[data-sonner-toast][data-styled='true']:not([data-rich-colors='true']) [data-description] { color: var(--color-muted) }"
        }
      </style>
      <Original {...props} theme="light" style={{ ...COLOURS, ...style }} />
    </>
  )
}

export function Toaster(props: ToasterProps): ReactNode {
  useLayoutEffect(() => {
    mounted.set(mounted.get() + 1)
    return () => mounted.set(mounted.get() - 1)
  }, [])
  return <Themed {...props} />
}

const StandIn = (): ReactNode => useSyncExternalStore(mounted.subscribe, mounted.get) === 0 && <Themed />

// At once, since a Toaster misses what is said before it has mounted.
flushSync(() => createRoot(document.body.appendChild(document.createElement('div'))).render(<StandIn />))
