// What the model is taught of $dsh/fs, and its type declarations.
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`useFile(path)` (live), `readFile`, `readBytes`, `readdir` and `writeFile`, in the workspace.',
  trigger: 'Files or folders to browse: the card reads them when it runs.',
  advice: () =>
    sentences(
      'Paths are relative to the workspace. `useFile(path)` gives `{ text, loading, error }` and follows the disk, so never poll; `text` is "" while loading or missing.',
      '`readFile(path, { encoding }?)` resolves to text, `readBytes` to a Uint8Array, and `readdir` to a list of `{ name, type: "file" | "directory", size? }`. `<img src="docs/plot.png">` shows a workspace file.',
      `Save from a click, with \`expect\`. Codes: FS_CHANGED (it no longer holds \`expect\`), FS_NOT_FOUND, FS_NOT_TEXT, FS_SANDBOX_DENIED (a read-only chat). A file may be ${megabytes(LIMITS.fileBytes)}.`,
    ),
  example: `
import { useFile, writeFile } from "$dsh/fs"
import { Sortable } from "$dsh/ui"

export default function Priorities() {
  const { text, error } = useFile("todo.txt")
  const [problem, setProblem] = useState()
  const save = lines => writeFile("todo.txt", lines.join("\\n"), { expect: text }).then(() => setProblem(), setProblem)
  return <>
    <p role="status">{(problem ?? error)?.message}</p>
    <Sortable items={text.split(/\\r?\\n/).filter(Boolean)} onChange={save} />
  </>
}`,
}

export const declarations: string = `
export interface Entry {
  name: string
  type: 'file' | 'directory'
  size?: number
}
export interface ReadOptions {
  /** Any name that TextDecoder knows. UTF-8 unless given. */
  encoding?: string
}
export interface FileState {
  /** Empty while loading, and when there is an error. */
  text: string
  loading: boolean
  error?: Error & { code?: string; denied?: boolean }
}
export interface WriteOptions {
  /** The write fails as FS_CHANGED unless the file still holds this. A missing file counts as empty. */
  expect?: string | Uint8Array | null
}
/** Paths are relative to the chat's workspace. Reads stay inside it, unless the chat has Full access. */
export function readFile(path: string, options?: ReadOptions): Promise<string>
/** The file's text, read again whenever it changes. With no path, nothing is read. */
export function useFile(path: string | null | undefined | false, options?: ReadOptions): FileState
export function readBytes(path: string): Promise<Uint8Array>
export function readdir(path: string): Promise<Entry[]>
/** Runs under the chat's own sandbox policy, once the card's source is complete. */
export function writeFile(path: string, content: string | ArrayBufferView | ArrayBuffer | Blob, options?: WriteOptions): Promise<void>`
