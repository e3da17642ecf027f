// Links and forms. A frame that navigates loses its card, so the page opens links and nothing is ever submitted.
import type { Post } from '../port.ts'

/** Runs `action` in place of an event's default, after the card's own handlers, even if one of them stops the event. */
export function replaceDefault(event: Event, action: () => void): void {
  const done = new AbortController()
  const last = (seen: Event): void => {
    if (seen !== event || (!event.cancelBubble && event.currentTarget !== window)) return
    done.abort()
    if (event.defaultPrevented) return
    event.preventDefault()
    action()
  }
  for (const target of event.composedPath()) target.addEventListener(event.type, last, { signal: done.signal })
  setTimeout(() => done.abort())
}

export function handleLinks(post: Post): void {
  function follow(href: string): void {
    if (/^https?:\/\//i.test(href)) post({ type: 'open', url: href })
    else if (href.length > 1 && href.startsWith('#')) document.getElementById(href.slice(1))?.scrollIntoView()
  }

  function onClick(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest('a[href], area[href]') : null
    const href = link?.getAttribute('href')?.trim()
    if (href === undefined || event.button > 1 || (link?.hasAttribute('download') && /^(blob|data):/i.test(href))) return
    replaceDefault(event, () => follow(href))
  }
  addEventListener('click', onClick, true)
  addEventListener('auxclick', onClick, true)

  addEventListener(
    'submit',
    event => {
      if ((event.target as Element).getAttribute('method') !== 'dialog') replaceDefault(event, () => {})
    },
    true,
  )

  window.open = url => {
    follow(String(url ?? ''))
    return null
  }
}
