// A page of screenshots with the findings drawn on them, grouped by repair.
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Finding } from '../../contract/finding.ts'
import { escapeHtml as escape } from '../../utils/html.ts'
import { counted } from '../../checker/format.ts'
import { CannotRun } from '../../utils/CannotRun.ts'
import { reading } from '../input.ts'
import { writeOutput } from '../output.ts'
import type { Environment } from '../../checker/browser/harness.ts'
import { type RepairGroup, groupByRepair, idOf } from '../../checker/browser/observations.ts'
import type { Capture } from '../../checker/browser/render.ts'
import type { Examined } from './examine.ts'

const STYLE = `
:root { color-scheme: light dark; --error: #d92d20; --warning: #c2560c; --hint: #2563eb; --line: #8884 }
body { margin: 0 auto; padding: 24px; max-width: 1560px; font: 14px/22px system-ui, sans-serif; overflow-wrap: anywhere }
h1, h2 { font-weight: 500 } h2 { margin-top: 40px; padding-top: 16px; border-top: 1px solid var(--line); font-size: 18px }
code, pre { font: 12px/20px ui-monospace, monospace } pre { margin: 4px 0; overflow: auto }
a { color: inherit } .quiet, figcaption, summary { opacity: 0.75 }
.error { --tone: var(--error) } .warning { --tone: var(--warning) } .hint { --tone: var(--hint) }
.findings { padding: 0; list-style: none } .findings > li { margin: 8px 0; padding: 4px 12px; border-left: 3px solid var(--tone) }
.findings > li:target { background: #8882 } .findings b { font-weight: 600 }
.number { display: inline-block; min-width: 16px; padding: 0 2px; border-radius: 4px; background: var(--tone); color: #fff; font: 600 11px/16px system-ui; text-align: center }
.captures { display: flex; flex-wrap: wrap; gap: 16px; align-items: start; margin-bottom: 16px }
figure { margin: 0; max-width: 100% } .shot { position: relative; overflow: hidden; outline: 1px solid var(--line) } img { display: block; max-width: 100% }
.box { position: absolute; box-sizing: border-box; min-width: 6px; min-height: 6px; border: 2px solid var(--tone) }
.box.hint { border-style: dashed } .box:hover, .box:focus { background: #f804; z-index: 1 }
.box .number { position: absolute; right: -2px; top: -2px; opacity: 0.85; white-space: nowrap }`

const isGroup = (finding: Finding): finding is RepairGroup => 'observations' in finding
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`

function findingItem(finding: Finding, anchor: string, number?: number): string {
  const { file, line, column, severity, rule, message, excerpt, fix } = finding
  const keys = isGroup(finding) ? finding.observations.map(({ key, offset }) => `${idOf(key)}  ${key}  ${offset}`) : []
  return `<li id="${anchor}" class="${severity}">${number ? `<span class="number">${number}</span> ` : ''}<b>${escape(rule)}</b> ${severity}
<code>${escape(`${file}:${line}:${column}`)}</code><br>${escape(message)}<pre>${escape(excerpt)}</pre>Fix: ${escape(fix)}
${keys.length > 0 ? `<details><summary>${counted(keys.length, 'key')}</summary><pre>${escape(keys.join('\n'))}</pre></details>` : ''}</li>`
}

function figure({ width, height, theme }: Capture, image: string, groups: readonly RepairGroup[], anchor: string): string {
  const boxes = groups.flatMap(({ observations, severity, rule }, index) =>
    observations
      .flatMap(({ seen }) => seen.filter(at => at.width === width && at.theme === theme))
      .map(({ box }, nth) => {
        // What lies past the edge is drawn at the edge.
        const left = Math.min(Math.max(box.x, 0), width - 6)
        const right = Math.min(box.x + box.width, width)
        const place = `left:${percent(left, width)};top:${percent(box.y, height)};width:${percent(Math.max(0, right - left), width)};height:${percent(box.height, height)}`
        const label = nth === 0 ? `<span class="number">${index + 1}</span>` : ''
        return `<a class="box ${severity}" style="${place}" href="#${anchor}-${index}" aria-label="${index + 1}, ${escape(rule)}" title="${index + 1}, ${escape(rule)}">${label}</a>`
      }),
  )
  const caption = `${width} px, ${theme}`
  return `<figure><figcaption>${caption}</figcaption><div class="shot"><img src="${image}" width="${width}" alt="The card at ${caption}" loading="lazy">${boxes.join('')}</div></figure>`
}

const imageOf = (card: number, { width, theme }: Capture): string => `shots/${card + 1}-${width}-${theme}.png`

function section({ name, read, findings, skipped, captures, observations }: Examined, index: number): string {
  const anchor = `card${index + 1}`
  const groups = groupByRepair(observations)
  const items = [
    ...findings.map((finding, nth) => findingItem(finding, `${anchor}-run-${nth}`)),
    ...groups.map((group, nth) => findingItem(group, `${anchor}-${nth}`, nth + 1)),
  ]
  const rules = read.findings.map((finding, nth) => findingItem(finding, `${anchor}-read-${nth}`))
  const rows = ['light', 'dark'].map(theme =>
    captures.filter(capture => capture.theme === theme).map(capture => figure(capture, imageOf(index, capture), groups, anchor)),
  )
  return `<section><h2 id="${anchor}">${escape(name)}</h2>
${items.length + rules.length === 0 ? '<p>No findings.</p>' : `<ul class="findings">${items.join('')}</ul>`}
${rules.length > 0 ? `<details${captures.length === 0 ? ' open' : ''}><summary>${counted(rules.length, 'finding')} in the source</summary><ul class="findings">${rules.join('')}</ul></details>` : ''}
${[...read.skipped, ...skipped].map(({ what, why }) => `<p class="quiet">${escape(`Skipped ${what}: ${why}.`)}</p>`).join('')}
${rows.map(figures => `<div class="captures">${figures.join('')}</div>`).join('')}</section>`
}

const TITLE = '<title>dsh-live-ui report</title>'
const pageIn = (folder: string): string => join(folder, 'index.html')

/** Throws if a report in `folder` would replace a page that is not an earlier one. */
export async function checkReportFolder(folder: string): Promise<void> {
  const page = pageIn(folder)
  if (existsSync(page) && !(await reading(page, () => readFile(page))).includes(TITLE))
    throw new CannotRun(`${page} exists, and is not an earlier report. Name another folder with --report.`)
}

/** Resolves with the page's path. */
export async function writeReport(
  folder: string,
  examined: readonly Examined[],
  { platform, browser }: Environment,
): Promise<string> {
  for (const [index, { captures }] of examined.entries())
    for (const capture of captures) await writeOutput(join(folder, imageOf(index, capture)), capture.picture!)
  const contents = examined.map(({ name, read, findings, observations }, index) => {
    const count = read.findings.length + findings.length + groupByRepair(observations).length
    return `<li><a href="#card${index + 1}">${escape(name)}</a> <span class="quiet">${counted(count, 'finding')}</span></li>`
  })
  const path = pageIn(folder)
  await writeOutput(
    path,
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">${TITLE}<style>${STYLE}</style>
<h1>dsh-live-ui report</h1><p class="quiet">${counted(examined.length, 'card')}, in ${escape(browser)} on ${platform}.</p>
${examined.length > 1 ? `<ol>${contents.join('')}</ol>` : ''}
${examined.map(section).join('\n')}\n`,
  )
  return path
}
