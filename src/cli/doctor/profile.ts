// One profile as it stands on disk, and the rows that dsh composes from it.
import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs'
import { copyFile, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { type Dsh, PLUGIN, profileFolder, runDsh } from '../dsh.ts'
import type { Path } from './edit.ts'
import { asList, asRecord, asText, type DataFile, dig, isRecord, parseYaml, readData } from './files.ts'

const PATCH_FILE = 'cordis.patch.yml'

/** A row of the host's plugin tree, or a patch to one. */
export type Row = Readonly<Record<string, unknown>>

export interface Override {
  readonly file: string
  readonly path: Path
  readonly spec: string
}

export interface Profile {
  readonly home: string
  readonly name: string
  readonly folder: string
  readonly manifest: DataFile
  readonly workspace: DataFile
  /** The profile's own patch file, then the home's, which is applied last. */
  readonly patches: readonly DataFile[]
  readonly bundles: readonly unknown[]
  /** Where `dependencies` says that the plugin comes from. */
  readonly dependency?: string
  readonly overrides: readonly Override[]
  /** Where the plugin should be, and what that is a link to, if it is one. */
  readonly installed: string
  readonly link?: string
}

export function profileNames(home: string): string[] {
  const folder = join(home, 'profiles')
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.filter(name => name !== 'node_modules' && existsSync(join(folder, name, 'package.json'))).sort()
}

const overridesIn = (file: DataFile, ...path: string[]): Override[] =>
  Object.entries(asRecord(dig(file.data, ...path)))
    .filter(([key]) => key === PLUGIN || key.startsWith(`${PLUGIN}@`))
    .map(([key, spec]) => ({ file: file.path, path: [...path, key], spec: String(spec) }))

export function readProfile(home: string, name: string): Profile {
  const folder = profileFolder(home, name)
  const manifest = readData(join(folder, 'package.json'))
  const workspace = readData(join(folder, 'pnpm-workspace.yaml'))
  const installed = join(folder, 'node_modules', PLUGIN)
  const isLink = existsSync(dirname(installed)) && lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()
  return {
    home,
    name,
    folder,
    manifest,
    workspace,
    patches: [folder, home].map(parent => readData(join(parent, PATCH_FILE))),
    bundles: asList(dig(manifest.data, 'dsh', 'profile', 'bundles')),
    dependency: asText(dig(manifest.data, 'dependencies', PLUGIN)),
    overrides: [...overridesIn(manifest, 'pnpm', 'overrides'), ...overridesIn(workspace, 'overrides')],
    installed,
    link: isLink ? resolve(dirname(installed), readlinkSync(installed)) : undefined,
  }
}

/** The rows of a list, with those inside its groups. */
export const rowsIn = (list: unknown): Row[] =>
  asList(list)
    .filter(isRecord)
    .flatMap(row => [row, ...rowsIn(row.config)])

/** Whether a patch file adds the plugin's row by hand, as its bundle would. */
export const insertsPlugin = (patch: DataFile): boolean =>
  rowsIn(patch.data).some(({ insert }) => rowsIn(insert).some(row => row.name === PLUGIN))

/** Whether the plugin is in the profile, or was before something dropped it. */
export const hasTraces = (profile: Profile): boolean =>
  profile.dependency !== undefined ||
  profile.bundles.includes(PLUGIN) ||
  profile.overrides.length > 0 ||
  profile.link !== undefined ||
  existsSync(profile.installed) ||
  profile.patches.some(insertsPlugin)

/** What the user's patch files say of each row: all that can be known of the tree without dsh. */
export function patchedRows({ patches }: Profile): Row[] {
  const byId = new Map<unknown, Row>()
  for (const row of patches.flatMap(patch => rowsIn(patch.data)).flatMap(row => (row.insert ? rowsIn(row.insert) : [row]))) {
    byId.set(row.id, { ...byId.get(row.id), ...row })
  }
  return [...byId.values()]
}

/** The tree as dsh composes it, or why it cannot. dsh writes into a home that it reads, so it is given a copy. */
export async function composedRows(dsh: Dsh, profile: Profile): Promise<Row[] | string> {
  const home = await mkdtemp(join(tmpdir(), 'dsh-live-ui-doctor-'))
  const folder = profileFolder(home, profile.name)
  try {
    await mkdir(folder, { recursive: true })
    for (const { path, text } of [profile.manifest, ...profile.patches]) {
      if (text !== undefined) await copyFile(path, home + path.slice(profile.home.length))
    }
    await symlink(join(profile.folder, 'node_modules'), join(folder, 'node_modules'), 'junction')
    const { stdout, failure } = await runDsh({ ...dsh, home }, ['--profile', profile.name, '--dump-config'], { seconds: 60 })
    return failure === undefined ? rowsIn(parseYaml(stdout)) : failure.replaceAll(home, profile.home)
  } finally {
    await rm(home, { recursive: true, force: true })
  }
}
