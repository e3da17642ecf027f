// A card's own address and history, kept in memory. The frame's real address is `about:srcdoc`: it takes no path or query, and its
// history is shared with the chat's tab, where a card's pages would come between the reader and the Back button.
//
//   history.pushState({ n: 1 }, "", "/item?n=1")      location.pathname is "/item", and location.search is "?n=1"
//   location.hash = "two"                             `popstate` and `hashchange` follow, as on any page

interface Entry {
  readonly url: URL
  readonly state: unknown
}

export interface Address {
  /** What a card's code gets for `location`. The browser's own cannot be replaced, so the compiler hands this one over. */
  readonly location: Location
  /** Goes to an address that differs from the present one by its hash at most. False for any other address. */
  readonly goWithin: (href: string) => boolean
}

/** As many as a browser keeps. */
const MOST_ENTRIES = 50

/** `onLeave` gets an address that the card tried to load in place of itself. */
export function installAddress(onLeave: (href: string) => void): Address {
  const real = window.location
  const replaceRealState = history.replaceState.bind(history)
  let entries: Entry[] = [{ url: new URL('about:/'), state: null }]
  let index = 0
  const current = (): Entry => entries[index]!
  const withoutHash = (url: URL): string => url.href.split('#')[0]!

  /** Libraries read the browser's own `location`, which can at least have the hash. */
  const realAddress = (): string => `about:srcdoc${current().url.hash}`

  function add(entry: Entry, replaces: boolean): void {
    if (replaces) entries[index] = entry
    else index = (entries = [...entries.slice(0, index + 1), entry].slice(-MOST_ENTRIES)).length - 1
  }

  function announce(from: URL): void {
    const { url, state } = current()
    dispatchEvent(new PopStateEvent('popstate', { state }))
    if (url.hash !== from.hash) dispatchEvent(new HashChangeEvent('hashchange', { oldURL: from.href, newURL: url.href }))
  }

  function goWithin(href: string, replaces = false): boolean {
    const from = current().url
    const url = URL.parse(href, from.href)
    if (!url || !href.includes('#') || withoutHash(url) !== withoutHash(from)) return false
    if (url.hash !== from.hash) {
      add({ url, state: null }, replaces)
      setTimeout(announce, 0, from)
    }
    // Only a real navigation sets `:target` and scrolls to it. That may move the chat, so it needs the reader's click.
    if (url.hash && navigator.userActivation.isActive) real.replace(realAddress())
    else replaceRealState(null, '', realAddress())
    return true
  }

  const writeState =
    (replaces: boolean): History['pushState'] =>
    (state, _, href) => {
      const url = new URL(href ?? current().url, current().url)
      add({ url: new URL(url.pathname + url.search + url.hash, 'about:/'), state: structuredClone(state) }, replaces)
      replaceRealState(null, '', realAddress())
    }

  function go(steps = 0): void {
    setTimeout(() => {
      const from = current().url
      if (steps === 0 || !entries[index + steps]) return
      index += steps
      replaceRealState(null, '', realAddress())
      announce(from)
    })
  }

  Object.assign(history, {
    pushState: writeState(false),
    replaceState: writeState(true),
    go,
    back: () => go(-1),
    forward: () => go(1),
  })
  Object.defineProperties(history, { state: { get: () => current().state }, length: { get: () => entries.length } })

  // The browser's own events would repeat ours. They are news only if a library has set the real hash.
  function onRealChange(event: Event): void {
    if (!event.isTrusted) return
    event.stopImmediatePropagation()
    if (real.hash !== current().url.hash) goWithin(real.hash || '#')
  }
  for (const type of ['popstate', 'hashchange']) addEventListener(type, onRealChange, true)

  const navigate = (href: string | URL, replaces = false): void =>
    void (goWithin(String(href), replaces) || onLeave(String(href)))
  const { origin, protocol, host, hostname, port } = real
  const location = {
    origin,
    protocol,
    host,
    hostname,
    port,
    assign: (href: string | URL) => navigate(href),
    replace: (href: string | URL) => navigate(href, true),
    reload: () => real.reload(),
    toString: () => current().url.href,
  }
  for (const part of ['href', 'pathname', 'search', 'hash'] as const) {
    const prefix = { href: '', pathname: '', search: '?', hash: '#' }[part]
    Object.defineProperty(location, part, {
      enumerable: true,
      get: () => current().url[part],
      set(value: unknown) {
        navigate(String(value).startsWith(prefix) ? String(value) : prefix + String(value))
      },
    })
  }
  return { location: location as Location, goWithin }
}
