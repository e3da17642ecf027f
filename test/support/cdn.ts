// A CDN on loopback that serves the files it is given, by path, and records what it was asked.
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname } from 'node:path'

export type CdnFile = string | Uint8Array | ((response: ServerResponse) => unknown)

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

export const redirect = (location: string) => (response: ServerResponse) => response.writeHead(302, { location }).end()

export async function startCdn(files: Record<string, CdnFile> = {}) {
  const hits: string[] = []
  const server = createServer((request, response) => {
    hits.push(request.url!)
    const path = request.url!.replace(/\?.*/, '')
    const file = files[path]
    if (file === undefined) response.writeHead(404, { 'content-type': 'text/plain' }).end('package not found')
    else if (typeof file === 'function') file(response)
    else response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/javascript' }).end(file)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    files,
    hits,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.closeAllConnections()
      server.close()
    },
  }
}
