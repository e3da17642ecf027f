// sonner's toasts in the host's colours.
import type { CSSProperties, ReactNode } from 'react'
import { Toaster as Sonner, type ToasterProps } from 'sonner'
import { say } from './shared/part.tsx'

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

export { toast } from 'sonner'

export const Toaster = ({ style, toastOptions, ...props }: ToasterProps): ReactNode => (
  <Sonner
    containerAriaLabel={say('Notifications', '通知')}
    style={{ ...COLOURS, ...style }}
    toastOptions={{ descriptionClassName: '!text-inherit', ...toastOptions }}
    {...props}
  />
)
