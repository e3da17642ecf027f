/** A ref for a box that may scroll. It is a tab stop only while it has something to scroll, so that keys can reach all of it. */
export function focusableWhileScrolling(box: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0
    else box.removeAttribute('tabindex')
  })
  for (const element of [box, ...box.children]) observer.observe(element)
  return () => observer.disconnect()
}
