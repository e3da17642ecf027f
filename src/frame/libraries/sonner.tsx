// sonner in the host's colours. Models call `toast` and leave the Toaster to an app that is not there, so one stands in.
import { useLayoutEffect, useSyncExternalStore, type CSSProperties, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { Toaster as Original, type ToasterProps } from 'sonner'
import { createStore } from '../../utils/store.ts'
import { css, onTouch } from '../kit/shared/css.ts'
import { say } from '../kit/shared/part.tsx'

export * from 'sonner'

css(
  onTouch(`
[data-sonner-toast] [data-button] { min-width: 40px; min-height: 40px }
[data-sonner-toast] [data-close-button]::after { content: ''; position: absolute; inset: min(0px, 50% - 20px) }`),
)

const tone = (kind: string, colour: string): Record<string, string> => ({
  [`--${kind}-bg`]: `var(--color-${colour}-soft)`,
  [`--${kind}-text`]: `var(--color-${colour}-ink)`,
  [`--${kind}-border`]: 'var(--color-line)',
})

const COLOURS = {
  '--normal-bg': 'var(--color-popover)',
  '--normal-text': 'var(--color-label)',
  '--normal-border': 'var(--color-line-2)',
  '--border-radius': 'var(--dsw-radius-md)',
  ...tone('success', 'success'),
  ...tone('error', 'danger'),
  ...tone('warning', 'warn'),
  ...tone('info', 'accent'),
  fontFamily: 'inherit',
} as CSSProperties

/** How many Toasters the card has mounted. */
const mounted = createStore(0)

function Themed({ style, toastOptions, ...props }: ToasterProps): ReactNode {
  return (
    <Original
      containerAriaLabel={say('Notifications', '通知')}
      style={{ ...COLOURS, ...style }}
      toastOptions={{ descriptionClassName: '!text-inherit', ...toastOptions }}
      {...props}
    />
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
