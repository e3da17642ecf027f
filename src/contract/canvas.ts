// What a canvas's id, path and module path are. Text only: nothing here looks at a disk.

/** Where a workspace keeps its canvases. */
export const CANVAS_FOLDER = '.dsh/ui4a/canvases'
export const ENTRY_SUFFIX = '.ui4a.tsx'
/** The kinds of file that count as a canvas's modules, in the order that an import without an extension tries them. */
export const MODULE_EXTENSIONS = ['.tsx', '.ts', '.jsx', '.js', '.json', '.css'] as const

/** One file of a canvas. `file` is its key in `CardSource.files`: `<id>.ui4a.tsx` or `<id>/…`. */
export interface CanvasFile {
  readonly id: string
  readonly file: string
}

export const isCanvasId = (text: string): boolean => /^[^/\\.\s\0]+$/.test(text)

/** The key of a canvas's entry in `CardSource.files`. */
export const entryOf = (id: string): string => id + ENTRY_SUFFIX

/** A canvas's file as a path from the workspace. */
export const workspacePath = (file: string): string => `${CANVAS_FOLDER}/${file}`

/** Reads a path that starts inside the canvas folder, and has forward slashes and no `.` or `..` steps. */
export function canvasFile(file: string): CanvasFile | undefined {
  const [first = '', ...steps] = file.split('/')
  if (steps.length === 0) {
    const id = first.slice(0, -ENTRY_SUFFIX.length)
    return first.endsWith(ENTRY_SUFFIX) && isCanvasId(id) ? { id, file } : undefined
  }
  const plain = steps.every(step => !/^\.{0,2}$|[\\\0]/.test(step))
  return plain && isCanvasId(first) && MODULE_EXTENSIONS.some(extension => file.endsWith(extension))
    ? { id: first, file }
    : undefined
}

const isAbsolute = (path: string): boolean => /^([/\\]|[a-z]:[/\\])/i.test(path)

/** Forward slashes, no `.` or `..` steps, and a lower-case drive letter. A relative path may keep leading `..` steps. */
function normalise(path: string): string {
  const steps: string[] = []
  for (const step of path.replace(/^[A-Z]:/, drive => drive.toLowerCase()).split(/[/\\]/)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop()
    else if (step !== '' && step !== '.') steps.push(step)
  }
  return steps.join('/')
}

/**
 * The canvas file that a tool's or a link's path names, if any. The path may be absolute, relative to the workspace, or use
 * backslashes. Without `workspace`, an absolute path into any workspace counts.
 */
export function parseCanvasPath(path: string, workspace?: string): (CanvasFile & { readonly workspace: string }) | undefined {
  const absolute = isAbsolute(path)
  const whole = `/${normalise(absolute || workspace === undefined ? path : `${workspace}/${path}`)}`
  const folder = `/${CANVAS_FOLDER}/`
  if (workspace !== undefined) {
    const start = `/${normalise(workspace + folder)}/`
    const found = whole.startsWith(start) ? canvasFile(whole.slice(start.length)) : undefined
    return found && { ...found, workspace }
  }
  const at = whole.lastIndexOf(folder)
  const found = at < 0 ? undefined : canvasFile(whole.slice(at + folder.length))
  const root = /^[/\\]/.test(path) ? whole.slice(0, at) || '/' : whole.slice(1, Math.max(at, 1)) || '.'
  return found && { ...found, workspace: root }
}
