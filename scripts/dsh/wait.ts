// Waiting with a deadline.
import { setTimeout as sleep } from 'node:timers/promises'

export { sleep }

type Falsy = false | 0 | '' | null | undefined

/** Resolves with the first truthy result of `check`. Rejects, naming `what`, after `timeout` ms. */
export async function until<T>(what: string, check: () => T | Falsy | Promise<T | Falsy>, timeout = 40_000): Promise<T> {
  const deadline = Date.now() + timeout
  for (;;) {
    const result = await check()
    if (result) return result
    if (Date.now() > deadline) throw new Error(`Timed out after ${timeout} ms waiting for ${what}.`)
    await sleep(50)
  }
}

/** Settles as `work` does, or rejects, naming `what`, after `timeout` ms. */
export function within<T>(what: string, work: Promise<T>, timeout: number): Promise<T> {
  let timer: NodeJS.Timeout
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} took over ${timeout} ms.`)), timeout)
  })
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}
