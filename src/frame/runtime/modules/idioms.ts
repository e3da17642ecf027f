// Two ways of using a hook that decide whether its value is right in another frame, told from the code around it.
import type { Site, Unit } from '../../../contract/program.ts'

const LATER = /\bawait\b|\.(then|finally)\(|\bsetTimeout\b/

/** A ref that hands out ids. Other numbers in refs are times and timers, which mean nothing elsewhere. */
const isCounter = ({ code }: Unit, ref: string): boolean =>
  [`${ref}.current++`, `++${ref}.current`, `${ref}.current += 1`].some(step => code.includes(step))

function restOfBlock(code: string): string {
  let depth = 0
  for (const { 0: bracket, index } of code.matchAll(/[{}]/g)) {
    depth += bracket === '{' ? 1 : -1
    if (depth < 0) return code.slice(0, index)
  }
  return code
}

/** State that one function switches on, and off after waiting. A new frame has nothing under way that would switch it off. */
function isBusyFlag({ code, locals }: Unit, state: string): boolean {
  const setter = locals.find(({ names }) => names[0] === state)?.names[1]
  if (setter === undefined) return false
  const [, ...afterEach] = code.split(`${setter}(true)`)
  return afterEach.some(after => {
    const block = restOfBlock(after)
    return LATER.test(block) && block.includes(`${setter}(false)`)
  })
}

/** Every snapshot asks, so the code is searched once, and only if one does. */
export function travelsAt(unit: Unit, { hook, variable }: Site): () => boolean {
  let answer: boolean | undefined
  return () => (answer ??= hook === 'useRef' ? isCounter(unit, variable) : !isBusyFlag(unit, variable))
}
