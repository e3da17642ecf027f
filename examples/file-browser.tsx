// Browses the workspace as it is now, with a preview of text and pictures.
import { readBytes, readdir } from '$dsh/fs'
import { Choice, Code, DataTable } from '$dsh/ui'
import { Button } from '@/components/ui/button'

export default function FileBrowser() {
  const [{ steps, file }, go] = useState({ steps: [], file: '' })
  const folder = steps.join('/') || '.'
  const open = ({ name, type }) => go(type === 'file' ? { steps, file: [...steps, name].join('/') } : { steps: [...steps, name] })
  return (
    <>
      <nav aria-label="Folder">
        {['Workspace', ...steps].map((name, depth) => (
          <Button key={depth} variant="ghost" onClick={() => go({ steps: steps.slice(0, depth) })}>
            {name} /
          </Button>
        ))}
      </nav>
      <Listing key={folder} folder={folder} open={open} />
      {file && <Preview key={`${file}/`} path={file} />}
    </>
  )
}

/** The components that use it are keyed by their path, so an older answer cannot land in a newer one. */
function useLoaded<T>(load: (path: string) => Promise<T>, path: string) {
  const [result, setResult] = useState<{ value?: T; error?: Error }>({})
  useEffect(() => {
    load(path).then(
      value => setResult({ value }),
      error => setResult({ error }),
    )
  }, [load, path])
  return result
}

const sizeOf = (n: number) =>
  n < 1024 ? `${n} B` : n < 2 ** 20 ? `${(n / 1024).toFixed(1)} KB` : `${(n / 2 ** 20).toFixed(1)} MB`
const COLUMNS = [
  { key: 'name', label: 'Name' },
  { key: 'size', label: 'Size', render: (size, { type }) => (type === 'file' ? sizeOf(size ?? 0) : 'Folder') },
]

function Listing({ folder, open }) {
  const { value, error } = useLoaded(readdir, folder)
  const rows = value?.toSorted((a, b) => a.type.localeCompare(b.type) || a.name.localeCompare(b.name, [], { numeric: true }))
  return <DataTable plain rows={rows} columns={COLUMNS} loading={!value} error={error} onRowClick={open} height={240} />
}

function Preview({ path }) {
  const { value: bytes, error } = useLoaded(readBytes, path)
  function contents() {
    if (!bytes) return <p role="status">{error?.message ?? 'Reading…'}</p>
    if (/\.(png|jpe?g|gif|webp)$/i.test(path)) return <img src={path} alt={path} />
    const start = bytes.subarray(0, 50_000)
    if (!start.length || start.includes(0)) return <p>This file is {start.length ? 'not text' : 'empty'}.</p>
    const rest = bytes.length > start.length ? `\n… and ${sizeOf(bytes.length - start.length)} more` : ''
    return <Code title={path} source={new TextDecoder().decode(start, { stream: true }) + rest} height={240} />
  }
  return (
    <>
      {contents()}
      <Choice send={() => `What is ${path} for?`} options={['Ask about it']} />
    </>
  )
}
