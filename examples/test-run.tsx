// Runs the workspace's tests, and shows their output as it comes. The host draws Stop under the card.
import { spawn } from '$dsh/exec'
import { Code, Stat } from '$dsh/ui'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'

const RUNNING = 'Running…'
const verdict = (code: number | null) => (code === null ? 'Stopped' : code ? `Failed with exit code ${code}` : 'Passed')

export default function TestRun() {
  const [command, setCommand] = useState('npm test')
  const [{ output, status, hint }, show] = useState({ output: '', status: 'Not run yet' })
  async function run(event: React.FormEvent) {
    event.preventDefault()
    const began = performance.now()
    let output = ''
    show({ output, status: RUNNING })
    try {
      for await (const piece of spawn(command)) {
        output = (output + (piece.text ?? '')).slice(-100_000)
        const hint = `${((performance.now() - began) / 1000).toFixed(1)} s`
        show('exitCode' in piece ? { output, status: verdict(piece.exitCode), hint } : { output, status: RUNNING })
      }
    } catch (error) {
      show({ output, status: 'Could not run it', hint: error.message })
    }
  }
  return (
    <>
      <div aria-live="polite">
        <Stat label="Tests" value={status} hint={hint} tone="accent" />
      </div>
      <form onSubmit={run} className="flex gap-2">
        <Input aria-label="Command" value={command} onChange={e => setCommand(e.target.value)} className="font-mono" />
        <Button disabled={status === RUNNING}>Run tests</Button>
      </form>
      {output && <Code log source={output} />}
    </>
  )
}
