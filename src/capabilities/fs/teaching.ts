// What the model is taught of $dsh/fs, and its type declarations.
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary:
    '`useFile(path)` (a live `{ text, loading, error }`), `readFile`, `readBytes`, `readdir` and `writeFile`, in the workspace.',
  trigger: 'The reader wants to browse files or folders: the card reads them when it runs. Pasted in, they are stale.',
  advice: () =>
    sentences(
      'Paths are relative to the workspace. `readFile(path)` gives text, `readBytes(path)` a Uint8Array, and `readdir(path)` a list of `{ name, type: "file" | "directory", size? }`.',
      '`useFile(path)` follows the disk, so never poll; its `text` is "" while loading or missing. Both text reads take `{ encoding: "gbk" }`. `<img src="docs/plot.png">` shows a workspace file.',
      `Save from a click, with \`writeFile(path, textOrBytes, { expect: text })\`: it fails with the code FS_CHANGED if someone else has changed the file, and is denied in a read-only chat. A file may be ${megabytes(LIMITS.fileBytes)}.`,
    ),
  example: `
import { useEffect, useState } from "react"
import { readdir } from "$dsh/fs"

export default function Folders() {
  const [path, setPath] = useState(["."])
  const [listing, setListing] = useState({ entries: [], error: "" })
  useEffect(() => {
    let current = true
    readdir(path.join("/")).then(
      entries => current && setListing({ entries, error: "" }),
      error => current && setListing({ entries: [], error: error.message }),
    )
    return () => { current = false }
  }, [path])
  return (
    <div className="grid max-h-72 overflow-auto rounded-xl border border-line-2 p-2">
      <p aria-live="polite" className="px-2 py-1 text-muted">{listing.error || path.join("/") + "/"}</p>
      {path.length > 1 && <button onClick={() => setPath(path.slice(0, -1))} className="px-2 py-1 text-left hover:bg-hover">Up</button>}
      {listing.entries.filter(entry => entry.type === "directory").map(({ name }) => (
        <button key={name} onClick={() => setPath([...path, name])} className="px-2 py-1 text-left hover:bg-hover">{name}</button>
      ))}
    </div>
  )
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
