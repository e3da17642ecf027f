// Builds dist/libraries from the table of libraries, unless nothing that went into it has changed.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import type { BuildOptions } from 'esbuild'
import { specifierOf, writesOf } from '../../src/capabilities/describe.ts'
import { BUILT_IN_CAPABILITIES } from '../../src/capabilities/index.ts'
import { parsePackagePath } from '../../src/compiler/specifiers.ts'
import { BLOCKS, BLOCKS_MODULE } from '../../src/contract/blocks.ts'
import { DATE_LOCALES, ICONS, LIBRARY_MODULES, type LibraryModule } from '../../src/contract/libraries.ts'
import type { BuiltModule, LibraryManifest } from '../../src/contract/packages.ts'
import { bundle, type BuiltUnit } from './libraries/bundle.ts'
import { ICON_PACKAGES, readIcons, readLocales } from './libraries/collections.ts'
import { BLOCK_TYPES, readProps } from './libraries/props.ts'
import { packageFolder, type Bundled } from './notices.ts'

/** A capability's frame-side code is built as a library, so a frame gets it only when its card imports it. */
const MODULES: readonly (LibraryModule & Pick<BuiltModule, 'writes'>)[] = [
  ...LIBRARY_MODULES,
  ...BUILT_IN_CAPABILITIES.map(capability => ({
    specifier: specifierOf(capability),
    source: `src/capabilities/${capability.name}/frame.ts`,
    writes: writesOf(capability),
  })),
]

const FOLDER = 'dist/libraries'
const STAMP = `${FOLDER}/stamp.json`

/** `inputs` are what was bundled: our own files, and the folders of packages. */
interface Stamp {
  readonly hash: string
  readonly inputs: readonly string[]
  readonly holders: Bundled['holders']
}

/** The lock file stands for all of node_modules. */
async function hashOf(inputs: readonly string[], options: BuildOptions): Promise<string> {
  const scripts = (await readdir('scripts/build/libraries')).map(name => `scripts/build/libraries/${name}`)
  const own = inputs.filter(path => !path.startsWith('node_modules/') && existsSync(path))
  const hash = createHash('sha256').update(JSON.stringify([options, MODULES, BLOCKS.map(({ name }) => name)]))
  for (const path of ['package-lock.json', 'src/contract/libraries.ts', 'scripts/build/libraries.ts', ...scripts, ...own]) {
    hash.update(await readFile(path))
  }
  return hash.digest('hex')
}

function versionsOf(inputs: readonly string[]): Record<string, string> {
  const names = LIBRARY_MODULES.flatMap(({ specifier, aliases = [] }) => [specifier, ...aliases])
    .flatMap(specifier => parsePackagePath(specifier)?.name ?? [])
    .filter(name => inputs.includes(`node_modules/${name}`))
  return Object.fromEntries(
    names.map(name => [name, JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version]),
  )
}

async function rebuild(options: BuildOptions): Promise<Stamp> {
  const icons = readIcons()
  const locales = readLocales()
  const blocks = Object.fromEntries(BLOCKS.map(({ name }) => [name, `src/frame/blocks/${name}.tsx`]))
  const sources = MODULES.map(({ specifier, source }) => source ?? specifier)
  const built = await bundle([...sources, ...Object.values(locales), ...Object.values(blocks)], options)
  const entryOf = (source: string): BuiltModule => built.entries.get(source)!

  const unitsOf = (members: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(members).map(([name, source]) => [name, entryOf(source).unit]))
  const collections = { [ICONS]: icons.parts, [DATE_LOCALES]: unitsOf(locales), [BLOCKS_MODULE]: unitsOf(blocks) }
  const modules: Record<string, BuiltModule> = {}
  for (const { specifier, source = specifier, styles = [], writes } of MODULES) {
    const entry = entryOf(source)
    const parts = (collections as Record<string, BuiltModule['parts']>)[specifier]
    modules[specifier] = parts
      ? { ...entry, exports: entry.exports.filter(name => name !== 'collect'), parts }
      : { ...entry, writes }
    const unit = built.units.get(entry.unit)!
    for (const style of styles.map(name => entryOf(name).unit)) {
      unit.needs.push(style)
      unit.text += `\nrequire(${JSON.stringify(style)})`
    }
  }

  const units: [string, BuiltUnit][] = [...built.units, ...icons.units]
  const needs = Object.fromEntries(units.flatMap(([id, unit]) => (unit.needs.length > 0 ? [[id, unit.needs]] : [])))
  const texts = Object.fromEntries(units.map(([id, { kind, text }]) => [id, { kind, text }]))
  const iconFolders = ICON_PACKAGES.map(name => `node_modules/${name}`)
  const inputs = [...new Set([...built.inputs.map(path => packageFolder(path) ?? path), ...iconFolders, BLOCK_TYPES])]
  built.holders[modules[ICONS]!.unit]!.push(...iconFolders)
  const stamp = { hash: await hashOf(inputs, options), inputs, holders: built.holders }

  await rm(STAMP, { force: true })
  await mkdir(FOLDER, { recursive: true })
  await writeFile(
    `${FOLDER}/manifest.json`,
    JSON.stringify({ modules, needs, versions: versionsOf(inputs) } satisfies LibraryManifest),
  )
  await writeFile(`${FOLDER}/units.json`, JSON.stringify(texts))
  await writeFile(`${FOLDER}/props.json`, JSON.stringify(readProps()))
  await writeFile(STAMP, JSON.stringify(stamp))
  return stamp
}

export async function buildLibraries(options: BuildOptions): Promise<Bundled> {
  const stamp = existsSync(STAMP) ? (JSON.parse(await readFile(STAMP, 'utf8')) as Stamp) : undefined
  const { inputs, holders } = stamp && stamp.hash === (await hashOf(stamp.inputs, options)) ? stamp : await rebuild(options)
  return { metafile: { inputs: Object.fromEntries(inputs.map(path => [path, {}])) }, holders }
}
