// Node's fetch ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY. In a chat, dsh applies them. The command does so here.
import type * as Undici from 'undici'

const VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY']
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/

async function proxiedFetch(): Promise<typeof fetch> {
  const unusable = VARIABLES.find(name => process.env[name] && !/^https?:\/\/./i.test(process.env[name]))
  if (unusable) throw new Error(`${unusable} must start with http:// or https://`)
  // It is CommonJS, of which the build makes only a default export.
  const undici = (await import('undici')).default as unknown as typeof Undici
  // It would tell the user that this class is experimental.
  process.removeAllListeners('warning')
  // Many proxies open tunnels only for https.
  const dispatcher = new undici.EnvHttpProxyAgent({ proxyTunnel: false } as object)
  return ((url: string, init: object) => undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch
}

/** A proxy is never asked for this machine's own addresses. One that is set wrongly fails only the requests that need it. */
export function followProxyVariables(): void {
  if (!VARIABLES.some(name => process.env[name])) return
  const direct = fetch
  let proxied: Promise<typeof fetch> | undefined
  globalThis.fetch = async (url, init) => {
    const { hostname } = new URL(url instanceof Request ? url.url : url)
    return (LOOPBACK.test(hostname) ? direct : await (proxied ??= proxiedFetch()))(url, init)
  }
}
