// The machine's own Firefox. Puppeteer drives it, since Playwright needs a build of its own.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { launch } from 'puppeteer-core'
import { onTestFinished } from 'vitest'

const executablePath = ['firefox-esr', 'firefox']
  .flatMap(name => process.env.PATH.split(delimiter).map(folder => join(folder, name)))
  .find(path => existsSync(path))

/** All but loopback goes to a proxy that is not there, so Firefox calls nobody. */
const OFFLINE = Object.fromEntries([
  ['network.proxy.type', 1],
  ['network.dns.disabled', true],
  ...['http', 'ssl'].flatMap(scheme => [
    [`network.proxy.${scheme}`, '127.0.0.1'],
    [`network.proxy.${scheme}_port`, 9],
  ]),
])

/** In CI a missing Firefox fails the test. */
export const skipsFirefox = !executablePath && !process.env.CI

/** It closes when the test ends. */
export async function launchFirefox() {
  const firefox = await launch({ browser: 'firefox', executablePath, extraPrefsFirefox: OFFLINE, timeout: 120_000 })
  onTestFinished(() => firefox.close())
  return firefox
}
