// The programs that the tests need from the system.
import { ChromiumMissing, findChromium } from '../src/checker/browser/chromium.ts'
import { onPath, run, SHOWN } from './dsh/process.ts'

function hasChromium(): boolean {
  try {
    return findChromium() !== ''
  } catch (error) {
    if (error instanceof ChromiumMissing) return false
    throw error
  }
}

/** Whether each is there, by its name in Debian. Only on Linux does dsh sandbox commands with bubblewrap. */
const PRESENT = {
  chromium: hasChromium,
  bubblewrap: (): boolean => process.platform !== 'linux' || onPath('bwrap') !== undefined,
}
export type Program = keyof typeof PRESENT

export const missingPrograms = (programs: readonly Program[]): Program[] => programs.filter(program => !PRESENT[program]())

/** Installs what is missing where apt can be used with no password, and otherwise rejects, naming it. */
export async function ensurePrograms(programs: readonly Program[]): Promise<void> {
  const missing = missingPrograms(programs)
  if (missing.length > 0 && process.getuid?.() === 0 && onPath('apt-get')) {
    console.error(`Installing ${missing.join(' and ')}.`)
    const options = { ...SHOWN, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
    await run(['apt-get', 'update', '-qq'], options)
    await run(['apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...missing], options)
  }
  const left = missingPrograms(programs)
  if (left.includes('chromium')) findChromium()
  if (left.length > 0) throw new Error(`Missing: ${left.join(', ')}. On Debian or Ubuntu: sudo apt-get install ${left.join(' ')}`)
}
