// The production engine on this thread, for the checker's own process and for tests. Never use it in the host's process.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PACKAGE_ROOT } from '../assets/packageRoot.ts'
import type { StartEngine } from './Engine.ts'
import { ENGINE_PARTS, gunzip, partPath } from './parts.ts'
import type { ToEngine } from './types.ts'

export const startLocalEngine: StartEngine = async receive => {
  const [script, wasm] = await Promise.all(ENGINE_PARTS.map(part => readFile(join(PACKAGE_ROOT, partPath(part)))))
  const self = { postMessage: receive, onmessage: (_: { data: ToEngine }): void => {} }
  new Function('self', await gunzip([script!]).text())(self)
  const post = (data: ToEngine): void => self.onmessage({ data })
  post({ type: 'start', wasm: [wasm!] })
  return { post, terminate: () => void (self.postMessage = () => {}) }
}
