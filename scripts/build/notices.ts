// The licence notices of every package that went into dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import type { NoticeIndex } from '../../src/contract/exported.ts'

export const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt'

/** What a target answers: at least the paths of the files that it bundled. */
export interface Bundled {
  readonly metafile?: { readonly inputs: object }
  /** The bundled files of each asset or unit that can go into an exported card. */
  readonly holders?: Readonly<Record<string, readonly string[]>>
}

/** The folder of the package that holds a bundled file, from the project's root. Undefined for a file of ours. */
export const packageFolder = (input: string): string | undefined =>
  /node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(input)?.[0]

interface PackageJson {
  readonly name: string
  readonly version: string
  readonly license?: string
  readonly author?: string | { readonly name: string }
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as PackageJson
  const files = readdirSync(folder, { withFileTypes: true }).flatMap(entry =>
    entry.isFile() && /^(?:licen[cs]e|copying|notice)/i.test(entry.name) ? entry.name : [],
  )
  if (files.length === 0 && license === undefined) throw new Error(`${name} is bundled, and states no licence.`)
  const by = author === undefined ? '' : ` by ${typeof author === 'string' ? author : author.name}`
  const texts = files.map(file => readFileSync(`${folder}/${file}`, 'utf8').trim())
  const text = texts.length > 0 ? texts.join('\n\n') : `Published${by} under the ${license} licence, with no licence file.`
  return `${name} ${version}${license === undefined ? '' : ` (${license})`}\n\n${text}\n`
}

export const packageFolders = (inputs: readonly string[]): string[] => [
  ...new Set(inputs.flatMap(input => packageFolder(input) ?? [])),
]

/** An exported card carries the notices of only what it holds. */
function writeIndex(targets: readonly Bundled[]): void {
  const held = targets.flatMap(({ holders = {} }) => Object.entries(holders))
  const holders = Object.fromEntries(held.map(([id, inputs]) => [id, packageFolders(inputs)]))
  const notices = Object.fromEntries(packageFolders(Object.values(holders).flat()).map(folder => [folder, noticeOf(folder)]))
  writeFileSync('dist/notices.json', JSON.stringify({ notices, holders } satisfies NoticeIndex))
}

export function writeNotices(targets: readonly Bundled[]): void {
  writeIndex(targets)
  const inputs = targets.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}))
  const notices = new Set(packageFolders(inputs).map(noticeOf).sort())
  writeFileSync(NOTICES, ['dsh-live-ui bundles the following packages.\n', ...notices].join(`\n${'-'.repeat(80)}\n`))
}
