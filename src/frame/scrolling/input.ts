// What the reader last did in the frame. Only what follows closely on that may move the chat.

/** How long a card may take to answer a click or a key. */
const ANSWER_MS = 1000

let last: { readonly event: Event; readonly at: number } | undefined

export function watchInput(): void {
  const note = (event: Event): void => void (event.isTrusted && (last = { event, at: performance.now() }))
  for (const type of ['pointerdown', 'click', 'contextmenu', 'keydown', 'submit']) addEventListener(type, note, true)
}

export const hasActed = (): boolean => last !== undefined

/** The reader's last click, key or submit, if it has only just happened. */
export const recentInput = (): Event | undefined => (last && performance.now() - last.at < ANSWER_MS ? last.event : undefined)
