// The model is taught a relative path for canvases. Once it has changed directory, its tools resolve that path somewhere else,
// and the host lets no plugin change a call's arguments. So while a call that mentions the canvas folder runs, the folder's place
// in the model's directory holds a link to the workspace's. Everything here is synchronous, so that calls cannot interleave.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmdirSync, symlinkSync, unlinkSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { CANVAS_FOLDER } from '../../contract/canvas.ts'

const isLink = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true

/** Whether making `path` would change only the workspace, whatever links are on the way to it. */
function staysIn(workspace: string, path: string): boolean {
  if (!existsSync(path) && !isLink(path)) return staysIn(workspace, dirname(path))
  const way = relative(realpathSync(workspace), realpathSync(path))
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}

/** False outside the workspace, and in a directory that has canvases of its own. */
export function canLink(workspace: string, directory: string): boolean {
  const [link, target] = [join(directory, CANVAS_FOLDER), join(workspace, CANVAS_FOLDER)]
  try {
    if (!staysIn(workspace, link) || !staysIn(workspace, target)) return false
    return !existsSync(link) || realpathSync(link) === realpathSync(target)
  } catch {
    return false
  }
}

/** Returns the way to remove the link, and the folders that were made to hold it. A link that was there already stays. */
function makeLink(link: string, target: string): () => void {
  if (existsSync(link)) return () => {}
  mkdirSync(target, { recursive: true })
  const firstMade = mkdirSync(dirname(link), { recursive: true })
  // Windows lets any user make a junction. Other systems ignore the type.
  symlinkSync(target, link, 'junction')
  return () => {
    try {
      if (isLink(link)) unlinkSync(link)
      for (let folder = dirname(link); firstMade && folder.length >= firstMade.length; folder = dirname(folder)) rmdirSync(folder)
    } catch {
      // The call has put something of its own in those folders, or has removed them.
    }
  }
}

export interface DirectoryLinks {
  /** Keeps the link in `directory` until the returned function is called. Calls that run together share one link. */
  readonly hold: (workspace: string, directory: string) => () => void
}

export function createDirectoryLinks(): DirectoryLinks {
  const held = new Map<string, { holders: number; readonly remove: () => void }>()
  return {
    hold(workspace, directory) {
      const path = join(directory, CANVAS_FOLDER)
      const link = held.get(path) ?? { holders: 0, remove: makeLink(path, join(workspace, CANVAS_FOLDER)) }
      held.set(path, link)
      link.holders++
      return () => {
        if (--link.holders > 0) return
        held.delete(path)
        link.remove()
      }
    },
  }
}
