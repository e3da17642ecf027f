// Keeps an input event from the card's listeners, and from the browser's own controls.

export function swallow(event: Event): void {
  event.stopImmediatePropagation()
  // Touch listeners are passive, so that scrolling goes on. The browser's shortcuts, such as reload and zoom, keep working too.
  const isShortcut = event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || /^F\d/.test(event.key))
  if (!isShortcut && !event.type.startsWith('touch')) event.preventDefault()
}
