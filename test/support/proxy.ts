// A reverse proxy on loopback, in front of a host that a test started.
import { once } from 'node:events'
import { createServer, type IncomingMessage, request } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** Serves the host under `prefix`, which it strips, and records what asked for anything else. It stops when the test ends. */
export async function startProxy(hostUrl: string, prefix: string) {
  const strays: string[] = []
  const forward = ({ url = '', method, headers }: IncomingMessage) =>
    request({ host: '127.0.0.1', port: new URL(hostUrl).port, path: url.slice(prefix.length), method, headers })

  const server = createServer((incoming, response) => {
    if (!incoming.url!.startsWith(`${prefix}/`)) {
      strays.push(incoming.url!)
      return void response.writeHead(404).end()
    }
    const outgoing = forward(incoming).on('error', () => response.destroy())
    outgoing.on('response', answer => answer.pipe(response.writeHead(answer.statusCode!, answer.headers)))
    response.on('close', () => outgoing.destroy())
    incoming.pipe(outgoing)
  })
  server.on('upgrade', (incoming, socket) => {
    const outgoing = forward(incoming).on('error', () => socket.destroy())
    outgoing.on('upgrade', (answer, upstream, head) => {
      const headers = Object.entries(answer.headers).map(([name, value]) => `${name}: ${value}\r\n`)
      socket.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join('')}\r\n`)
      socket.write(head)
      for (const [from, to] of [
        [socket, upstream],
        [upstream, socket],
      ] as const)
        from.on('error', () => to.destroy()).pipe(to)
    })
    outgoing.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { strays, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}/${new URL(hostUrl).search}` }
}
