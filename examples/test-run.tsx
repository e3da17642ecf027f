// Runs the workspace's tests, and shows their output as it comes. The host draws Stop under the card.
import { spawn } from '$dsh/exec'
import { useEffect, useRef, useState } from 'react'

const KEPT_CHARACTERS = 100_000

export default function TestRun() {
  const [command, setCommand] = useState('npm test')
  const [{ output, status }, setRun] = useState({ output: '', status: 'Not run yet.' })
  const [running, setRunning] = useState(false)
  const log = useLog(output)
  const run = () => runCommand(command, setRun, setRunning)
  return (
    <section aria-label="Test run" className="grid gap-2 rounded-xl border border-line-2 p-3">
      <div className="flex gap-2">
        <input
          aria-label="Command"
          value={command}
          onChange={event => setCommand(event.target.value)}
          onKeyDown={event => event.key === 'Enter' && !running && run()}
          className="min-w-0 flex-1 rounded-lg border border-line-2 px-2 py-1 font-mono"
        />
        <button
          disabled={running}
          onClick={run}
          className="rounded-lg border border-line-2 px-3 py-1 hover:bg-hover disabled:opacity-50"
        >
          Run tests
        </button>
      </div>
      <p aria-live="polite" className="text-muted">
        {status}
      </p>
      {output && (
        <pre
          ref={log}
          role="log"
          aria-label="Output"
          tabIndex={0}
          className="h-64 overflow-auto whitespace-pre-wrap text-xs wrap-anywhere"
        >
          {output}
        </pre>
      )}
    </section>
  )
}

/** Keeps the newest output in view, unless the reader has scrolled up. */
function useLog(output: string) {
  const log = useRef<HTMLPreElement>(null)
  const lastHeight = useRef(0)
  useEffect(() => {
    const box = log.current
    if (box && box.scrollTop + box.clientHeight >= lastHeight.current - 8) box.scrollTop = box.scrollHeight
    lastHeight.current = box?.scrollHeight ?? 0
  }, [output])
  return log
}

function verdict(exitCode: number | null, seconds: number): string {
  const after = `after ${seconds.toFixed(1)} s`
  if (exitCode === null) return `Stopped ${after}.`
  return exitCode === 0 ? `Passed ${after}.` : `Failed with exit code ${exitCode} ${after}.`
}

async function runCommand(
  command: string,
  show: (run: { output: string; status: string }) => void,
  setRunning: (running: boolean) => void,
) {
  const began = performance.now()
  let output = ''
  setRunning(true)
  show({ output, status: 'Running…' })
  try {
    for await (const piece of spawn(command)) {
      if ('text' in piece) output = (output + piece.text).slice(-KEPT_CHARACTERS)
      show({ output, status: 'exitCode' in piece ? verdict(piece.exitCode, (performance.now() - began) / 1000) : 'Running…' })
    }
  } catch (error) {
    show({ output, status: `Could not run it. ${(error as Error).message}` })
  } finally {
    setRunning(false)
  }
}
