// The licence notices of CDN packages, and their cache.
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import { expect, it, onTestFinished } from 'vitest'
import * as Cdn from '../../../src/node/packages/Cdn.ts'
import * as Stores from '../../../src/node/stores/Stores.ts'
import { Home } from '../../../src/services/host/Home.ts'
import { startCdn } from '../../support/cdn.ts'

/** The notice, or the code of the failure. */
function noticeOf(cdn: string, id: string, fixture?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'live-ui-licences-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  if (fixture) cpSync(fixture, folder, { recursive: true })
  const layer = Cdn.layer.pipe(Layer.provide(Stores.layer), Layer.provide(Layer.succeed(Home, { folder })))
  const notice = Effect.flatMap(Cdn.Cdn, service => service.notice(cdn, id))
  return Effect.runPromise(
    Effect.provide(
      Effect.catchAll(notice, ({ code }) => Effect.succeed(code)),
      layer,
    ),
  )
}

it("passes on an Apache package's NOTICE, and fails for a package that states no licence", async () => {
  const cdn = await startCdn()
  onTestFinished(cdn.stop)
  const files = { 'LICENSE.txt': 'The terms.', 'NOTICE.txt': 'Made at Example.' }
  cdn.publish({ name: '@x/a', version: '1.0.0', manifest: { license: 'Apache-2.0' }, files }, { name: 'b', version: '1.0.0' })
  expect(await noticeOf(cdn.url, '@x/a@1.0.0')).toBe('@x/a 1.0.0 (Apache-2.0)\n\nThe terms.\n\nMade at Example.\n')
  expect(await noticeOf(cdn.url, 'b@1.0.0')).toBe('PACKAGE_NOT_FOUND')
})

it('reads version 1 of the cache, with the CDN gone', async () => {
  // The fixture's CDN. `fetch` refuses this port, so no request is made.
  const notice = await noticeOf('http://127.0.0.1:1', 'core@1.2.0', 'test/fixtures/stores/licences-1')
  expect(notice).toBe('core 1.2.0 (SEE LICENSE IN LICENSE.md)\n\nUse it as you like.\n')
})
