// The workspace's recent commits, read from git when the card runs.
import { sendMessage } from '$dsh/chat'
import { bash } from '$dsh/exec'
import { formatDistanceToNowStrict } from 'date-fns'
import { useEffect, useState } from 'react'

export default function GitHistory() {
  const [filter, setFilter] = useState('')
  const [count, setCount] = useState(30)
  return (
    <section aria-label="Git history" className="overflow-hidden rounded-xl border border-line-2">
      <div className="flex gap-2 border-b border-line-2 p-4">
        <input
          type="search"
          aria-label="Filter commits"
          placeholder="Subject, author or hash"
          value={filter}
          onChange={event => setFilter(event.target.value)}
          className="h-8 min-w-0 flex-1 rounded-lg border border-line-2 px-2"
        />
        <select
          aria-label="Commits to read"
          value={count}
          onChange={event => setCount(Number(event.target.value))}
          className="h-8 rounded-lg border border-line-2 px-1"
        >
          {[30, 100, 300].map(option => (
            <option key={option} value={option}>
              Last {option}
            </option>
          ))}
        </select>
      </div>
      <Commits count={count} filter={filter.trim().toLowerCase()} />
    </section>
  )
}

/** The lines that git printed, split at tabs, or else a note that says why there are none. */
function useGit(args: string) {
  const [result, setResult] = useState<{ rows?: string[][]; note?: string }>({ note: 'Waiting for git…' })
  useEffect(() => {
    const run = new AbortController()
    bash(`git ${args}`, { signal: run.signal }).then(
      ({ stdout, stderr, exitCode, timedOut, truncated }) => {
        if (timedOut) return setResult({ note: 'git took too long.' })
        if (exitCode !== 0) return setResult({ note: stderr.trim() || `git ended with code ${exitCode}.` })
        if (truncated.stdout) return setResult({ note: 'git printed more than a card can take.' })
        const lines = stdout.split('\n').filter(Boolean)
        setResult({ rows: lines.map(line => line.split('\t')) })
      },
      error => run.signal.aborted || setResult({ note: error.denied ? 'Not allowed to run git.' : error.message }),
    )
    return () => run.abort()
  }, [args])
  return result
}

function Commits({ count, filter }: { count: number; filter: string }) {
  const { rows, note } = useGit(`log -n ${count} --format=%h%x09%at%x09%an%x09%s`)
  const [opened, setOpened] = useState('')
  const commits = (rows ?? [])
    .map(([hash, seconds, author, ...subject]) => ({ hash, time: Number(seconds) * 1000, author, subject: subject.join(' ') }))
    .filter(({ hash, author, subject }) => `${hash} ${author} ${subject}`.toLowerCase().includes(filter))
  if (commits.length === 0) {
    return (
      <p role="status" className="p-4 text-muted">
        {note ?? 'No commit matches.'}
      </p>
    )
  }
  return (
    <ol className="max-h-80 overflow-auto p-2">
      {commits.map(({ hash, time, author, subject }) => (
        <li key={hash} className={`rounded-lg ${hash === opened ? 'bg-sunken' : ''}`}>
          <button
            aria-expanded={hash === opened}
            onClick={() => setOpened(hash === opened ? '' : hash)}
            className="block w-full rounded-lg px-2 py-1.5 text-left hover:bg-hover"
          >
            <span className="block">{subject}</span>
            <span className="block text-xs text-muted">
              <code className="text-accent-ink">{hash}</code> · {author} · {formatDistanceToNowStrict(time, { addSuffix: true })}
            </span>
          </button>
          {hash === opened && <Changes hash={hash} />}
        </li>
      ))}
    </ol>
  )
}

function Changes({ hash }: { hash: string }) {
  const { rows, note } = useGit(`-c core.quotePath=false show --numstat --first-parent --format= ${hash} --`)
  const [asked, setAsked] = useState(false)
  function ask() {
    sendMessage(`What did ${hash} change, and why?`)
    setAsked(true)
  }
  return (
    <div className="grid grid-cols-1 gap-1 px-2 pb-2 text-xs">
      {!rows?.length && (
        <p role="status" className="text-muted">
          {note ?? 'No file changed.'}
        </p>
      )}
      {rows?.map(([added, removed, path]) => (
        <p key={path} className="flex gap-2 tabular-nums">
          <span className="min-w-0 flex-1 font-mono">{path}</span>
          {added === '-' ? (
            <span className="text-muted">binary</span>
          ) : (
            <span>
              <span className="text-success-ink">+{added}</span> <span className="text-danger-ink">−{removed}</span>
            </span>
          )}
        </p>
      ))}
      <button
        disabled={asked}
        onClick={ask}
        className="mt-1 h-7 justify-self-start rounded-lg border border-line-2 px-2 hover:bg-hover"
      >
        {asked ? 'Asked in the chat' : 'Ask about it'}
      </button>
    </div>
  )
}
