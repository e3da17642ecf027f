// A loopback server that stands for the world beyond the host, and records what reaches it.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** It stops when the test ends. */
export async function startOutside() {
  const hits: string[] = []
  const server = createServer((request, response) => {
    hits.push(request.url!)
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/plain' }).end('from outside')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { hits, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}
