// The workspace's recent commits, read from git when the card runs.
import { bash } from '$dsh/exec'
import { Choice, DataTable } from '$dsh/ui'

export default function GitHistory() {
  const [count, setCount] = useState(30)
  return (
    <>
      <Choice label="Commits to read" options={[30, 100, 300]} value={count} onChange={setCount} />
      <Commits count={count} />
    </>
  )
}

/** The lines that git printed, split at tabs, as the props of a DataTable. */
function useGit(args: string) {
  const [result, setResult] = useState<{ rows?: string[][]; error?: string; loading?: boolean }>({ loading: true })
  useEffect(() => {
    const run = new AbortController()
    bash(`git ${args}`, { signal: run.signal }).then(
      ({ stdout, stderr, exitCode, timedOut, truncated }) => {
        if (timedOut) return setResult({ error: 'git took too long.' })
        if (exitCode !== 0) return setResult({ error: stderr || `git ended with code ${exitCode}.` })
        if (truncated.stdout) return setResult({ error: 'git printed more than a card can take.' })
        setResult({ rows: stdout.match(/.+/g)?.map(line => line.split('\t')) })
      },
      error => run.signal.aborted || setResult({ error: error.denied ? 'Not allowed to run git.' : error.message }),
    )
    return () => run.abort()
  }, [args])
  return result
}

function Commits({ count }: { count: number }) {
  const log = useGit(`log -n ${count} --format=%h%x09%an%x09%ar%x09%s`)
  const [hash, setHash] = useState('')
  const rows = log.rows?.map(([Hash, Author, When, ...subject]) => ({ Subject: subject.join(' '), Author, When, Hash }))
  return (
    <>
      <DataTable {...log} rows={rows} onRowClick={row => setHash(row.Hash)} height={280} />
      {hash && <Changes key={hash} hash={hash} />}
    </>
  )
}

const lines = (label: string, sign: string, className: string) => ({
  label,
  render: (count: string) => (count === '-' ? 'binary' : <span className={className}>{sign + count}</span>),
})
const COLUMNS = [lines('Added', '+', 'text-success-ink'), lines('Removed', '−', 'text-danger-ink'), 'File']

function Changes({ hash }: { hash: string }) {
  const files = useGit(`-c core.quotePath=false show --numstat --first-parent --format= ${hash} --`)
  return (
    <>
      <DataTable plain title={`Changed in ${hash}`} {...files} columns={COLUMNS} height={200} />
      <Choice send={() => `What did ${hash} change, and why?`} options={['Ask about it']} />
    </>
  )
}
