import { once } from 'node:events'
import { createServer, get } from 'node:http'
import { expect, it, onTestFinished } from 'vitest'
import { startCdn } from '../../support/cdn.ts'
import { project } from '../../support/cli.ts'

/** A forward proxy that sends every request to the mock CDN, and refuses tunnels. */
async function setUp() {
  const cdn = await startCdn()
  cdn.publish({ name: 'shout', version: '1.0.0', modules: { '': 'export default "through-" + "proxy"' } })
  const asked: string[] = []
  const proxy = createServer((request, response) => {
    const { origin, pathname, search } = new URL(request.url!)
    asked.push(origin)
    get(cdn.url + pathname + search, answer => answer.pipe(response.writeHead(answer.statusCode!, answer.headers)))
  }).on('connect', (request, socket) => {
    asked.push(`tunnel ${request.url}`)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    cdn.stop()
    proxy.close().closeAllConnections()
  })
  const { env, run } = project({ 'card.tsx': 'import text from "shout"\nexport default () => <p>{text}</p>' })
  for (const name of Object.keys(env)) if (/proxy/i.test(name)) delete env[name]
  const exportFrom = (url: string) => run('export', 'card.tsx', '--cdn', url, '-o', '-')
  // Not one of loopback's names, and yet a request that goes past the proxy reaches only the mock.
  const remote = `0.0.0.0:${new URL(cdn.url).port}`
  return { cdn, remote, asked, env, exportFrom, proxy: `http://127.0.0.1:${proxy.address().port}` }
}

it('the command fetches packages through HTTP_PROXY and HTTPS_PROXY', { timeout: 120_000 }, async () => {
  const { remote, asked, env, exportFrom, proxy } = await setUp()
  env.HTTP_PROXY = proxy
  const { stdout, stderr } = await exportFrom(`http://${remote}`)
  expect([stdout.includes('through-'), stderr]).toEqual([true, ''])
  delete env.HTTP_PROXY
  env.https_proxy = proxy
  expect((await exportFrom(`https://${remote}`)).stderr).toMatch(/"shout".*403/)
  expect([...new Set(asked)]).toEqual([`http://${remote}`, `tunnel ${remote}`])
})

it(
  'it goes directly to loopback and to what NO_PROXY names, and names a proxy that it cannot use',
  { timeout: 120_000 },
  async () => {
    const { cdn, remote, asked, env, exportFrom, proxy } = await setUp()
    Object.assign(env, { HTTP_PROXY: proxy, NO_PROXY: 'example.test,0.0.0.0' })
    expect([(await exportFrom(cdn.url)).code, (await exportFrom(`http://${remote}`)).code, asked]).toEqual([0, 0, []])
    env.HTTP_PROXY = proxy.replace('http', 'socks5')
    expect((await exportFrom(`https://${remote}`)).stderr).toContain('HTTP_PROXY must start with http://')
  },
)
