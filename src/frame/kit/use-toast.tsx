// shadcn's older toasts, shown by sonner. They need no `<Toaster />`: in an app that would stand above the card.
import type { ReactNode } from 'react'
import { toast as sonner } from 'sonner'

export interface ToastOptions {
  title?: ReactNode
  description?: ReactNode
  action?: ReactNode
  variant?: string
  duration?: number
}

export interface ToastHandle {
  id: string
  dismiss(): void
  update(options: ToastOptions): void
}

let count = 0

function show(id: string, { title, description, action, variant, duration }: ToastOptions): void {
  // Out of the caller's render or effect, where React cannot flush.
  queueMicrotask(() => {
    const send = variant === 'destructive' ? sonner.error : sonner
    send(title ?? description, { id, richColors: true, description: title ? description : undefined, action, duration })
  })
}

const dismiss = (id?: string): void => queueMicrotask(() => sonner.dismiss(id))

export function toast(options: ToastOptions): ToastHandle {
  const id = `kit-${++count}`
  show(id, options)
  return { id, dismiss: () => dismiss(id), update: changes => show(id, { ...options, ...changes }) }
}

/** `toasts` stays empty, so that a card's own toaster draws no second copy. */
const TOASTS = { toast, dismiss, toasts: [] }

export const useToast = (): typeof TOASTS => TOASTS
