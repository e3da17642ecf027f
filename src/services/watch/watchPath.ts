// Notices changes on disk with the system's file events, and polls only where there are none.
import { type FSWatcher, readdirSync, realpathSync, statfsSync, statSync, watch } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'

export interface WatchedPath {
  /** The workspace. Every folder from here down to `path` may be made, replaced or removed. */
  readonly root: string
  /** Absolute. It need not exist. */
  readonly path: string
  /** Also watch everything inside it, to any depth. Links inside it are not followed. */
  readonly recursive?: boolean
}

/** A writer may empty a file before it fills it, so a change is told once this long has passed without another. */
const QUIET_MS = 40
/** A writer that never rests is told of this often. */
const LONGEST_WAIT_MS = 400
const POLL_MS = 500

/** Linux accepts a watch on these file systems and then misses other machines' writes: NFS, SMB, CIFS, SMB2, FUSE, 9P, vboxsf. */
const WITHOUT_EVENTS = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x01021997, 0x786f4256])

function attempt<A>(work: () => A): A | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

const isFolder = (path: string): boolean => attempt(() => statSync(path).isDirectory()) === true

function foldersIn(folder: string): string[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []
  return [folder, ...entries.filter(entry => entry.isDirectory()).flatMap(entry => foldersIn(join(folder, entry.name)))]
}

/**
 * Each folder to watch, with the name that matters in it, if only one does. Folders are watched and the file is not, because a
 * watch follows the inode, and saving by rename replaces that.
 *
 *   /w/out/sales.csv  gives  ['/w/out', 'sales.csv'], ['/w', 'out']
 */
function foldersToWatch({ root, path, recursive }: WatchedPath): [folder: string, name?: string][] {
  const found: [string, string?][] = recursive && isFolder(path) ? foldersIn(path).map(folder => [folder]) : []
  for (const spelling of new Set([path, attempt(() => realpathSync(path)) ?? path])) {
    for (let child = spelling; child !== dirname(child); child = dirname(child)) {
      const folder = dirname(child)
      if (!isFolder(folder)) continue
      found.push([folder, basename(child)])
      if (!folder.startsWith(root + sep)) break
    }
  }
  return found
}

/** Some systems ignore case, and spell accents another way in their events. */
const loosely = (name: string): string => name.normalize().toLowerCase()

/** Calls `onChange` whenever the path may have changed: the caller compares. Returns the way to stop. */
export function watchPath(watched: WatchedPath, onChange: () => void): () => void {
  let watchers: FSWatcher[] = []
  let timer: NodeJS.Timeout | undefined
  let firstEventAt: number | undefined

  function tellAfter(ms: number): void {
    clearTimeout(timer)
    timer = setTimeout(() => {
      firstEventAt = undefined
      listen()
      onChange()
    }, ms).unref()
  }

  function onEvent(): void {
    firstEventAt ??= performance.now()
    tellAfter(Math.min(QUIET_MS, firstEventAt + LONGEST_WAIT_MS - performance.now()))
  }

  function watchFolder(folder: string, name?: string): FSWatcher {
    if (process.platform === 'linux' && WITHOUT_EVENTS.has(statfsSync(folder).type)) throw new Error('No file events here.')
    // A folder that is itself moved or removed reports its own name.
    const names = name === undefined ? undefined : [name, basename(folder)].map(loosely)
    return watch(folder, { persistent: false }, (_, changed) => {
      if (!names || changed === null || names.includes(loosely(changed))) onEvent()
    }).on('error', () => tellAfter(POLL_MS))
  }

  /** Starts over after every change, since the folders on the way may be other ones now. */
  function listen(): void {
    const before = watchers
    const wanted = foldersToWatch(watched)
    watchers = wanted.flatMap(([folder, name]) => attempt(() => watchFolder(folder, name)) ?? [])
    for (const watcher of before) watcher.close()
    // The second test finds a workspace that is not on this machine. The third finds a folder made while the watches were set.
    const complete =
      watchers.length === wanted.length && isFolder(watched.root) && foldersToWatch(watched).length === wanted.length
    if (!complete) tellAfter(POLL_MS)
  }

  listen()
  return () => {
    clearTimeout(timer)
    for (const watcher of watchers) watcher.close()
  }
}
