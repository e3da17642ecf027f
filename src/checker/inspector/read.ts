// One look at a running card: its outline, faults, console lines and findings.
import type { FrameAccess } from '../../contract/frameTools.ts'
import { PROBES } from '../../contract/probes.ts'
import { type Passwords, passwordsOf } from '../../frame/tools/passwords.ts'
import { movingElements } from '../probes/settle.ts'
import { survey } from '../probes/survey.ts'
import { brokenValues } from './brokenValues.ts'
import { consoleLines } from './console.ts'
import { textOf } from './controls.ts'
import { outline } from './outline.ts'

/** The probes hold the thread. On more elements than this, they could hold it long enough to pass for a hang. */
const MOST_ELEMENTS = 6000
const MOST_OF_A_RULE = 12
const TEXT_CHARACTERS = 50

interface Found {
  readonly element: Element
  readonly rule: string
  readonly message: string
  readonly fix: string
  readonly written?: string
}

async function find(passwords: Passwords): Promise<{ found: Found[]; skipped: string[] }> {
  if (document.querySelectorAll('body *:not(svg *)').length > MOST_ELEMENTS)
    return { found: [], skipped: [`geometry and broken values, as the card has over ${MOST_ELEMENTS} elements`] }
  const { scene, hits, skipped } = survey(await movingElements())
  const values = brokenValues(scene, passwords).map(({ word, written, ...value }) => ({
    ...value,
    rule: 'BROKEN-VALUE',
    message: `It shows ${word}.`,
    written: passwords.hide(written).slice(0, 200),
  }))
  // A hint is a matter of taste, and the answer has little room.
  const defects = hits.filter(({ rule }) => PROBES[rule as keyof typeof PROBES] !== 'hint').sort((a, b) => b.offset - a.offset)
  const byRule = Map.groupBy<string, Found>([...values, ...defects], ({ rule }) => rule)
  return {
    found: [...byRule.values()].flatMap(all => all.slice(0, MOST_OF_A_RULE)),
    skipped: skipped.map(([what, why]) => `${what}, as ${why}`),
  }
}

export async function read(frame: FrameAccess): Promise<object> {
  const passwords = passwordsOf(frame)
  const { found, skipped } = await find(passwords)
  const { clientWidth: width, scrollHeight: height, style } = document.documentElement
  return {
    width,
    height,
    theme: style.colorScheme,
    outline: outline(passwords),
    faults: frame.faults().map(fault => ({ ...fault, message: passwords.hide(fault.message) })),
    console: consoleLines(frame, passwords),
    findings: found.map(({ element, rule, message, fix, written }) => ({
      rule,
      message,
      fix,
      written,
      tag: element.localName,
      text: textOf(element, passwords, TEXT_CHARACTERS),
      sites: frame.sitesOf(element),
    })),
    skipped,
  }
}
