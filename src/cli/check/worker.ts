// The thread on which the node half looks at a card in the machine's own Chromium, with the page and server that `check` uses.
import { parentPort } from 'node:worker_threads'
import type { Browser, Page } from 'playwright-core'
import { launchChromium } from '../../checker/browser/chromium.ts'
import type { LocalAnswer, LocalRequest } from '../../contract/inspect.ts'
import { serve } from '../preview/serve.ts'

const VIEWPORT = { width: 2000, height: 2400 }

/** A page that runs cards, with its server. */
interface Site {
  readonly page: Page
  readonly close: () => Promise<unknown>
}

const port = parentPort!
let kept: { readonly key: string; readonly site: Promise<Site> } | undefined
let launched: Promise<Browser> | undefined

/** With Chromium's own sandbox, where the machine allows one: not for root, nor without user namespaces. */
const launch = (): Promise<Browser> =>
  process.getuid?.() === 0 ? launchChromium() : launchChromium({ chromiumSandbox: true }).catch(() => launchChromium())

function browser(): Promise<Browser> {
  const forget = (): undefined => (launched = undefined)
  if (!launched) (launched = launch()).then(started => started.on('disconnected', forget), forget)
  return launched!
}

async function openSite({ cdn, workspace }: LocalRequest): Promise<Site> {
  const starting = browser()
  const served = await serve({ cdn, workspace }, { script: 'inspect' })
  try {
    const page = await (await starting).newPage({ viewport: VIEWPORT, reducedMotion: 'reduce', acceptDownloads: false })
    await page.goto(served.url)
    return { page, close: () => Promise.all([page.context().close(), served.close()]) }
  } catch (error) {
    await served.close()
    throw error
  }
}

function dropSite(): void {
  kept?.site.then(site => site.close()).catch(() => {})
  kept = undefined
}

/** The page stays for the next look with the same settings, since starting it takes longer than looking does. */
async function look(request: LocalRequest): Promise<LocalAnswer> {
  const { job, until, cdn, workspace } = request
  const key = JSON.stringify([cdn, workspace])
  if (kept?.key !== key) dropSite()
  const { site } = (kept ??= { key, site: openSite(request) })
  try {
    const { page } = await site
    return { inspection: await page.evaluate(timed => liveUiInspect.look(timed), { ...job, ms: until - Date.now() }) }
  } catch (error) {
    if (kept?.site === site) dropSite()
    throw error
  }
}

async function close(): Promise<void> {
  // The server has a temporary folder to remove, as the browser has.
  await kept?.site.then(site => site.close()).catch(() => {})
  await launched?.then(started => started.close()).catch(() => {})
  // In a thread, this ends only the thread.
  process.exit()
}

port.on('message', (request: LocalRequest | 'close') => {
  if (request === 'close') return void close()
  void look(request)
    .catch((error: Error) => ({ problem: `The host's own browser failed: ${error.message.split('\n')[0]}` }))
    .then(answer => port.postMessage({ ...answer, until: request.until }))
})
