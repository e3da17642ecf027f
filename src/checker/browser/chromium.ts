// Finds the machine's own Chromium and launches it. Nothing is ever downloaded.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Browser, LaunchOptions } from 'playwright-core'

export const CHROMIUM_SETTING = 'DSH_LIVE_UI_CHROMIUM'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge']
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge']
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe']

/** No host name resolves but loopback, so neither the browser nor a page calls out. */
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
]

export class ChromiumMissing extends Error {
  override readonly name = 'ChromiumMissing'
}

function candidates(env: NodeJS.ProcessEnv): string[] {
  const onPath = NAMES.flatMap(name => (env.PATH ?? '').split(delimiter).map(folder => join(folder, name)))
  const onMac = MAC_APPS.map(name => `/Applications/${name}.app/Contents/MacOS/${name}`)
  const windowsRoots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(root => root !== undefined)
  return [...onPath, ...onMac, ...windowsRoots.flatMap(root => WINDOWS_APPS.map(app => join(root, app)))]
}

/** The browser's executable. Throws `ChromiumMissing`, whose message says how to get one. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string {
  const chosen = env[CHROMIUM_SETTING]
  if (chosen) {
    if (existsSync(chosen)) return chosen
    throw new ChromiumMissing(`${CHROMIUM_SETTING} is set to ${chosen}, and there is no such file.`)
  }
  const found = candidates(env).find(path => existsSync(path))
  if (found) return found
  throw new ChromiumMissing(
    `Chromium was not found. Install Chromium, Chrome or Edge (Debian: apt-get install chromium), or set ${CHROMIUM_SETTING} to its path.`,
  )
}

/** Headless. `options.args` are added to ours, and win where both set a flag. */
export async function launchChromium(options: LaunchOptions = {}): Promise<Browser> {
  const executablePath = findChromium()
  const { chromium } = await import('playwright-core')
  return chromium.launch({ executablePath, ...options, args: [...FLAGS, ...(options.args ?? [])] })
}
