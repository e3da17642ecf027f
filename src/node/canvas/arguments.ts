// What a tool call does to a file, told from its arguments alone, whether they are whole or still arriving.
import { CANVAS_FOLDER, ENTRY_SUFFIX, entryOf } from '../../contract/canvas.ts'

const PATH_KEYS = ['file_path', 'path', 'filePath']
const CONTENT_KEYS = ['content', 'file_text', 'contents']
const PATCH_KEYS = ['old_string', 'new_string', 'old_str', 'new_str', 'edits', 'patch']

export interface FileCall {
  readonly path?: string
  /** It carries whole content or a patch, as opposed to neither. */
  readonly writes: boolean
}

export function describeCall(args: unknown): FileCall {
  const fields = (typeof args === 'object' && args !== null ? args : {}) as Record<string, unknown>
  return {
    path: PATH_KEYS.map(key => fields[key]).find(value => typeof value === 'string'),
    writes: [...CONTENT_KEYS, ...PATCH_KEYS].some(key => fields[key] !== undefined && fields[key] !== null),
  }
}

const PATCH_START = /^\s*\*\*\* Begin Patch\s/
const PATCH_HEADER = /^\*\*\* (?:Add|Update) File: (.+)(?:\r?\n\*\*\* Move to: (.+))?/gm

/**
 * The files that a patch in the form of `apply_patch` leaves written, each under its last name. Undefined for any other call.
 * The patch may be the whole of the arguments, or any one of them.
 */
export function patchedFiles(args: unknown): string[] | undefined {
  const values = typeof args === 'object' && args !== null ? Object.values(args) : [args]
  const patch = values.find((value): value is string => typeof value === 'string' && PATCH_START.test(value))
  return patch === undefined ? undefined : Array.from(patch.matchAll(PATCH_HEADER), ([, from, to]) => (to ?? from)!.trim())
}

const argumentText = (args: unknown): string =>
  JSON.stringify(args ?? '').replace(/\\[\\nrt]/g, escape => (escape === '\\\\' ? '/' : ' '))

export const mentionsFile = (args: unknown, name: string): boolean => argumentText(args).includes(name)

/** The content that a file tool writes may mention anything, so only its path counts. */
export const mentionsCanvasFolder = (args: unknown): boolean => mentionsFile(describeCall(args).path ?? args, CANVAS_FOLDER)

/** The ids of the entries that a command or a patch mentions, whether or not they exist. */
export const mentionedCanvases = (args: unknown): string[] =>
  argumentText(args)
    .split(ENTRY_SUFFIX)
    .slice(0, -1)
    .flatMap(ahead => /[\p{L}\p{M}\p{N}_-]+$/u.exec(ahead.slice(-200))?.[0] ?? [])

/** Whether the arguments mention any file of the canvas, as a command or a patch would. */
export function namesCanvas(args: unknown, id: string): boolean {
  const text = argumentText(args)
  const ahead = text.split(entryOf(id)).slice(0, -1)
  // The id `a` is not in `data.ui4a.tsx`.
  return ahead.some(part => !/[\p{L}\p{M}\p{N}_-]$/u.test(part.slice(-2))) || text.includes(`canvases/${id}/`)
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' }

/** Reads the JSON of a call's arguments piece by piece, looking at each character once. */
export class ArgumentReader {
  /** Set once all of it has arrived. */
  path: string | undefined
  /** As much as has arrived. */
  content: string | undefined

  private depth = 0
  private expectsKey = false
  private key = ''
  /** What the string being read is, if one is. */
  private string: 'key' | 'path' | 'content' | 'other' | undefined
  private text = ''
  /** The start of an escape that the last piece cut short. */
  private held = ''

  push(piece: string): void {
    const json = this.held + piece
    this.held = ''
    let at = 0
    while (at < json.length) {
      if (this.string) at = this.readString(json, at)
      else this.readStructure(json.charAt(at++))
    }
  }

  private readStructure(character: string): void {
    if (character === '{' || character === '[') this.depth++
    if (character === '}' || character === ']') this.depth--
    if (character === '{' || character === ',') this.expectsKey = true
    if (character === ':') this.expectsKey = false
    if (character !== '"') return
    this.text = ''
    if (this.depth !== 1) this.string = 'other'
    else if (this.expectsKey) this.string = 'key'
    else if (PATH_KEYS.includes(this.key)) this.string = 'path'
    else this.string = CONTENT_KEYS.includes(this.key) ? 'content' : 'other'
    this.add('')
  }

  /** Reads up to and including the next quote or escape, and returns where to go on. */
  private readString(json: string, from: number): number {
    let at = from
    while (at < json.length && json[at] !== '"' && json[at] !== '\\') at++
    this.add(json.slice(from, at))
    if (at === json.length) return at
    if (json[at] === '"') {
      if (this.string === 'key') this.key = this.text
      if (this.string === 'path') this.path ??= this.text
      this.string = undefined
      return at + 1
    }
    const letter = json.charAt(at + 1)
    const end = at + (letter === 'u' ? 6 : 2)
    if (end > json.length) this.held = json.slice(at)
    else this.add(letter === 'u' ? String.fromCharCode(parseInt(json.slice(at + 2, end), 16)) : (ESCAPES[letter] ?? letter))
    return end
  }

  private add(text: string): void {
    if (this.string !== 'other') this.text += text
    if (this.string === 'content') this.content = this.text
  }
}
