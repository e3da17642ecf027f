// What the model is taught of $dsh/fs, and its type declarations.
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`readFile`, `readBytes`, `readdir` and `writeFile`, in the workspace.',
  trigger: 'The reader wants to browse files or folders: the card reads them when it runs. Pasted in, they are stale.',
  advice: () =>
    sentences(
      'Paths are relative to the workspace. `readFile(path)` gives text, `readBytes(path)` a Uint8Array, and `readdir(path)` a list of `{ name, type: "file" | "directory", size? }`.',
      `\`writeFile(path, text)\` is denied in a read-only chat; call it only from a click, and read the file again first so that you overwrite no one's edit. A file may be ${megabytes(LIMITS.fileBytes)}.`,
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
/** Paths are relative to the chat's workspace. Reads stay inside it, unless the chat has Full access. */
export function readFile(path: string): Promise<string>
export function readBytes(path: string): Promise<Uint8Array>
export function readdir(path: string): Promise<Entry[]>
/** Runs under the chat's own sandbox policy, once the card's source is complete. */
export function writeFile(path: string, text: string): Promise<void>`
