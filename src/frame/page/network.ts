// The frame's CSP blocks the network. This makes the refusal say why, and removes what a CSP does not cover.
import type { Post } from '../port.ts'

const NOTICED = /^(connect|img|media)-src/

export function explainNetwork(post: Post, allowed: readonly string[]): void {
  const reported = new Set<string>()
  addEventListener('securitypolicyviolation', event => {
    const origin = URL.parse(event.blockedURI)?.origin
    if (!origin || !NOTICED.test(event.effectiveDirective) || reported.has(origin)) return
    // A path in HTML text is tried at the page's own address, before it is read from the workspace.
    if (event.effectiveDirective === 'img-src' && origin === new URL(document.baseURI).origin) return
    reported.add(origin)
    post({ type: 'blocked', origin })
  })

  const fetchNatively = fetch.bind(window)
  window.fetch = (input, init) =>
    fetchNatively(input, init).catch((error: unknown) => {
      const url = URL.parse(input instanceof Request ? input.url : input, document.baseURI)
      if (!(error instanceof TypeError) || !url?.protocol.startsWith('http') || allowed.includes(url.origin)) throw error
      const message = `Failed to fetch ${url.href}: cards have no network, except the origins in the plugin's "network" setting.`
      throw Object.assign(new TypeError(message), { code: 'NETWORK_BLOCKED', denied: true })
    })

  for (const name of Object.getOwnPropertyNames(window)) if (/^(webkit|moz)?RTC/.test(name)) Reflect.deleteProperty(window, name)
}
