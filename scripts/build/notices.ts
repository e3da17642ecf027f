// The licence notices of every package that went into dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

export const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt'

/** What a target answers: at least the paths of the files that it bundled. */
export interface Bundled {
  readonly metafile?: { readonly inputs: object }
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
  const files = readdirSync(folder).filter(file => /^(?:licen[cs]e|copying|notice)/i.test(file))
  if (files.length === 0 && license === undefined) throw new Error(`${name} is bundled, and states no licence.`)
  const by = author === undefined ? '' : ` by ${typeof author === 'string' ? author : author.name}`
  const texts = files.map(file => readFileSync(`${folder}/${file}`, 'utf8').trim())
  const text = texts.length > 0 ? texts.join('\n\n') : `Published${by} under the ${license} licence, with no licence file.`
  return `${name} ${version}${license === undefined ? '' : ` (${license})`}\n\n${text}\n`
}

export function writeNotices(targets: readonly Bundled[]): void {
  const inputs = targets.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}))
  const folders = new Set(inputs.flatMap(input => packageFolder(input) ?? []))
  const notices = new Set(Array.from(folders, noticeOf).sort())
  writeFileSync(NOTICES, ['dsh-live-ui bundles the following packages.\n', ...notices].join(`\n${'-'.repeat(80)}\n`))
}
