// The memory that a browser's pages, frames and workers hold.
import type { Browser } from 'playwright-core'
import { sleep } from '../scripts/dsh/wait.ts'

interface Usage {
  readonly usedSize: number
  readonly embedderHeapUsedSize: number
  readonly backingStorageSize: number
}

/** In MB: script heaps, DOM and buffers after garbage collection, each process or worker counted once. */
export async function heldMegabytes(browser: Browser): Promise<number> {
  await sleep(1000)
  const session = await browser.newBrowserCDPSession()
  const answers = new Map<number, (result: never) => void>()
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message) as { id: number; result: never }
    answers.get(id)?.(result)
  })

  const byIsolate = new Map<string, number>()
  for (const { targetId, type } of (await session.send('Target.getTargets')).targetInfos) {
    if (!['page', 'iframe', 'worker'].includes(type)) continue
    const { sessionId } = await session.send('Target.attachToTarget', { targetId })
    const ask = <Result>(method: string): Promise<Result> =>
      new Promise((resolve, reject) => {
        const id = answers.size + 1
        answers.set(id, resolve)
        session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject)
      })
    const { id } = await ask<{ id: string }>('Runtime.getIsolateId')
    if (byIsolate.has(id)) continue
    for (let pass = 0; pass < 2; pass++) await ask('HeapProfiler.collectGarbage')
    const usage = await ask<Usage>('Runtime.getHeapUsage')
    byIsolate.set(id, usage.usedSize + usage.embedderHeapUsedSize + usage.backingStorageSize)
  }
  await session.detach()
  return [...byIsolate.values()].reduce((sum, bytes) => sum + bytes, 0) / 2 ** 20
}
