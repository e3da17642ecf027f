// Runs costly work at once when it can, and never for more than a share of the thread's time.

/** After each run, `work` rests for `restFactor` times as long as it took. A timer ends the rest: an offscreen frame gets no animation frames. */
export function paced(work: () => void, restFactor: number): { soon(): void; now(): void } {
  let restsUntil = 0
  let timer: ReturnType<typeof setTimeout> | undefined

  function now(): void {
    clearTimeout(timer)
    timer = undefined
    const start = performance.now()
    work()
    const end = performance.now()
    restsUntil = end + Math.min((end - start) * restFactor, 500)
  }

  function soon(): void {
    const wait = restsUntil - performance.now()
    if (wait <= 0) now()
    else timer ??= setTimeout(now, wait)
  }

  return { soon, now }
}
