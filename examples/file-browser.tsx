// Browses the workspace as it is now, with a preview of text and pictures.
import { sendMessage } from '$dsh/chat'
import { readBytes, readdir } from '$dsh/fs'
import { ChevronRight, File, Folder } from 'lucide-react'
import { useEffect, useState } from 'react'

export default function FileBrowser() {
  const [steps, setSteps] = useState<string[]>([])
  const [file, setFile] = useState('')
  const folder = steps.join('/') || '.'
  function openFolder(next: string[]) {
    setSteps(next)
    setFile('')
  }
  return (
    <section aria-label="File browser" className="overflow-hidden rounded-xl border border-line-2">
      <nav aria-label="Folder" className="flex flex-wrap items-center border-b border-line-2 p-2">
        {['Workspace', ...steps].map((name, depth) => (
          <span key={depth} className="flex min-w-0 items-center">
            {depth > 0 && <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />}
            <button
              onClick={() => openFolder(steps.slice(0, depth))}
              className="h-7 truncate rounded-lg px-2 font-medium hover:bg-hover"
            >
              {name}
            </button>
          </span>
        ))}
      </nav>
      <div className="grid grid-cols-1 @[34rem]:h-80 @[34rem]:grid-cols-[15rem_minmax(0,1fr)]">
        <Listing key={folder} folder={folder} selected={file} onFolder={name => openFolder([...steps, name])} onFile={setFile} />
        <div className="flex max-h-56 min-h-0 flex-col border-t border-line-2 @[34rem]:max-h-none @[34rem]:border-t-0 @[34rem]:border-l">
          {file ? (
            <Preview key={file} path={[...steps, file].join('/')} />
          ) : (
            <p className="m-auto p-4 text-muted">Choose a file to see it.</p>
          )}
        </div>
      </div>
    </section>
  )
}

function useLoaded<T>(load: (path: string) => Promise<T>, path: string) {
  const [result, setResult] = useState<{ value?: T; error?: string }>({})
  useEffect(() => {
    let current = true
    load(path).then(
      value => current && setResult({ value }),
      error => current && setResult({ error: error.message }),
    )
    return () => void (current = false)
  }, [load, path])
  return result
}

function Note({ children }: { children: string }) {
  return (
    <p role="status" className="p-4 text-muted">
      {children}
    </p>
  )
}

function sizeOf(bytes: number) {
  if (bytes < 1024) return `${bytes} B`
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`
}

type ListingProps = { folder: string; selected: string; onFolder(name: string): void; onFile(name: string): void }

function Listing({ folder, selected, onFolder, onFile }: ListingProps) {
  const { value: entries, error } = useLoaded(readdir, folder)
  if (!entries) return <Note>{error ?? 'Reading…'}</Note>
  if (entries.length === 0) return <Note>This folder is empty.</Note>
  const sorted = entries.toSorted(
    (a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name, undefined, { numeric: true }),
  )
  return (
    <ul className="max-h-56 overflow-auto p-2 @[34rem]:max-h-none">
      {sorted.map(({ name, type, size }) => (
        <li key={name}>
          <button
            aria-current={name === selected}
            onClick={() => (type === 'directory' ? onFolder(name) : onFile(name))}
            className={`flex h-7 w-full items-center gap-2 rounded-lg px-2 text-left ${name === selected ? 'bg-accent-soft' : 'hover:bg-hover'}`}
          >
            {type === 'directory' ? (
              <Folder role="img" aria-label="Folder" className="size-4 shrink-0 text-accent" />
            ) : (
              <File aria-hidden className="size-4 shrink-0 text-muted" />
            )}
            <span className="min-w-0 flex-1 truncate">{name}</span>
            {type === 'file' && size !== undefined && <span className="text-xs text-muted tabular-nums">{sizeOf(size)}</span>}
          </button>
        </li>
      ))}
    </ul>
  )
}

function Preview({ path }: { path: string }) {
  const { value: bytes, error } = useLoaded(readBytes, path)
  const [asked, setAsked] = useState(false)
  function ask() {
    sendMessage(`What is ${path} for?`)
    setAsked(true)
  }
  return (
    <>
      <div className="flex items-center gap-2 px-4 py-2 text-xs">
        <span className="min-w-0 flex-1 truncate text-muted">{path}</span>
        <button disabled={asked} onClick={ask} className="h-7 rounded-lg border border-line-2 px-2 hover:bg-hover">
          {asked ? 'Asked in the chat' : 'Ask about it'}
        </button>
      </div>
      <div role="region" aria-label="Contents" tabIndex={0} className="min-h-0 flex-1 overflow-auto">
        {bytes ? <Contents path={path} bytes={bytes} /> : <Note>{error ?? 'Reading…'}</Note>}
      </div>
    </>
  )
}

const SHOWN_BYTES = 50_000

function Contents({ path, bytes }: { path: string; bytes: Uint8Array }) {
  if (/\.(png|jpe?g|gif|webp)$/i.test(path)) return <Picture name={path} bytes={bytes} />
  const start = bytes.subarray(0, SHOWN_BYTES)
  if (start.length === 0) return <Note>This file is empty.</Note>
  if (start.includes(0)) return <Note>This file is not text.</Note>
  return (
    <pre className="px-4 pb-4 text-xs">
      {new TextDecoder().decode(start, { stream: true })}
      {bytes.length > SHOWN_BYTES && `\n… and ${sizeOf(bytes.length - SHOWN_BYTES)} more`}
    </pre>
  )
}

function Picture({ name, bytes }: { name: string; bytes: Uint8Array }) {
  function show(image: HTMLImageElement) {
    const url = URL.createObjectURL(new Blob([bytes]))
    image.src = url
    return () => URL.revokeObjectURL(url)
  }
  return <img ref={show} alt={name} className="px-4 pb-4" />
}
