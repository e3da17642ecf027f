// What code written for an ordinary page expects.
import type { Post } from '../port.ts'

/** A page served over plain http is no secure context, and lacks these. */
function fillSecureContextGaps(): void {
  crypto.randomUUID ??= () =>
    '10000000-1000-4000-8000-100000000000'.replace(/[018]/g, digit =>
      (Number(digit) ^ (crypto.getRandomValues(new Uint8Array(1))[0]! & (15 >> (Number(digit) / 4)))).toString(16),
    ) as ReturnType<Crypto['randomUUID']>

  async function writeText(text: string): Promise<void> {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text)
      event.preventDefault()
    }
    addEventListener('copy', fill, true)
    const copied = document.execCommand('copy')
    removeEventListener('copy', fill, true)
    if (!copied) throw new DOMException('Copying needs a click or a key press.', 'NotAllowedError')
  }
  if (!navigator.clipboard) Object.defineProperty(navigator, 'clipboard', { value: { writeText } })
}

/** A dialog holds the thread for as long as the reader likes, which is no hang. */
function announceDialogs(post: Post): void {
  for (const name of ['alert', 'confirm', 'prompt', 'print'] as const) {
    const show = window[name].bind(window) as (...args: unknown[]) => unknown
    const announced = (...args: unknown[]): unknown => {
      post({ type: 'dialog', open: true })
      try {
        return show(...args)
      } finally {
        post({ type: 'dialog', open: false })
      }
    }
    Object.assign(window, { [name]: announced })
  }
}

/** Electron, which dsh Desktop runs on, has no such dialog. The error reaches the reader, and the model, which can mend the card. */
function explainMissingPrompt(): void {
  if (!navigator.userAgent.includes('Electron/')) return
  window.prompt = () => {
    throw new Error('dsh Desktop has no prompt(). Ask with a field in the card, or in a Dialog from "@/components/ui/dialog".')
  }
}

export function installPageShims(post: Post): void {
  fillSecureContextGaps()
  explainMissingPrompt()
  announceDialogs(post)
  // An opaque origin has no cookies, and throws when asked for them.
  Object.defineProperty(document, 'cookie', { get: () => '', set() {} })
}
