// Links and forms. A frame that navigates loses its card, so the page opens links and nothing is ever submitted.
// The page also says why, when it does not open one.
import type { Post } from '../port.ts'
import { installAddress } from './address.ts'

/** Runs `action` in place of an event's default, after the card's own handlers, even if one of them stops the event. */
export function replaceDefault(event: Event, action: () => void): void {
  const done = new AbortController()
  const path = event.composedPath()
  const last = (seen: Event): void => {
    if (seen !== event || (!event.cancelBubble && event.currentTarget !== path.at(-1))) return
    done.abort()
    if (event.defaultPrevented) return
    event.preventDefault()
    action()
  }
  for (const target of path) target.addEventListener(event.type, last, { signal: done.signal })
  setTimeout(() => done.abort())
}

const XLINK = 'http://www.w3.org/1999/xlink'

/** An address that is only there to make an element look like a link. React gives a form with an `action` function one too. */
const isPlaceholder = (href: string): boolean => href === '' || /^javascript:/i.test(href)

const isLink = (target: EventTarget): target is Element => target instanceof Element && target.matches('a[*|href], area[href]')

/** Returns the card's `location`. */
export function handleLinks(post: Post): Location {
  // A page stays where it is when it goes to `mailto:`, so that is a link. Going to another page would end the card.
  const address = installAddress(url => post({ type: 'open', url, inPlace: !/^(?:mailto|tel|sms):/i.test(url) }))

  function follow(href: string): void {
    if (!address.goWithin(href)) post({ type: 'open', url: href.replace(/^\/\//, 'https://') })
  }

  function onClick(event: MouseEvent): void {
    const link = event.composedPath().find(isLink)
    if (!link || event.button > 1) return
    const href = (link.getAttribute('href') ?? link.getAttributeNS(XLINK, 'href') ?? '').trim()
    if (link.hasAttribute('download') && /^(blob|data):/i.test(href)) return
    replaceDefault(event, () => isPlaceholder(href) || follow(href))
  }
  addEventListener('click', onClick, true)
  addEventListener('auxclick', onClick, true)

  // The click of a link that was made only to be clicked, and is in no document, does not reach the window.
  HTMLAnchorElement.prototype.click = function () {
    if (!this.isConnected) this.addEventListener('click', onClick, { capture: true, once: true })
    HTMLElement.prototype.click.call(this)
  }

  function onSubmit(event: Event): void {
    const form = event.target as Element
    const url = form.getAttribute('action')?.trim() ?? ''
    if (form.getAttribute('method') === 'dialog') return
    replaceDefault(event, () => isPlaceholder(url) || address.goWithin(url) || post({ type: 'open', url, inPlace: true }))
  }
  addEventListener('submit', onSubmit, true)

  window.open = url => {
    follow(String(url || 'about:blank'))
    return null
  }
  return address.location
}
