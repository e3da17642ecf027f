// A CDN on loopback that records what it was asked. It serves published packages as esm.sh does. `files` answer a path whatever
// its query, for what a test needs exactly so: a failure, a redirect, or another server's layout.
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname } from 'node:path'
import { answerAsEsmSh, type Published } from './esmSh.ts'

export type CdnFile = string | Uint8Array | ((response: ServerResponse) => unknown)

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.md': 'text/markdown',
  '.txt': 'text/plain',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

export const redirect = (location: string) => (response: ServerResponse) => response.writeHead(302, { location }).end()

export async function startCdn(files: Record<string, CdnFile> = {}) {
  const hits: string[] = []
  const registry: Published[] = []
  const server = createServer((request, response) => {
    hits.push(request.url!)
    const path = request.url!.replace(/\?.*/, '')
    const file = files[path]
    if (typeof file === 'function') return file(response)
    const answer = file === undefined ? answerAsEsmSh(registry, new URL(request.url!, 'http://cdn')) : { path, body: file }
    if ('location' in answer) redirect(answer.location)(response)
    else if ('status' in answer) response.writeHead(answer.status, { 'content-type': 'text/plain' }).end(answer.text)
    else response.writeHead(200, { 'content-type': TYPES[extname(answer.path)] ?? 'application/javascript' }).end(answer.body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    files,
    hits,
    publish: (...packages: Published[]) => void registry.push(...packages),
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.closeAllConnections()
      server.close()
    },
  }
}
