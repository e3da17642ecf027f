// What the model is taught of $dsh/exec, and its type declarations.
import { LIMITS } from '../../contract/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

const CAVEATS = {
  bash: undefined,
  pwsh: 'Commands run in PowerShell here, not bash: use its syntax.',
  powershell: 'Commands run in Windows PowerShell 5.1 here, not bash: use its syntax, which has no `&&` or `||`.',
}

export const teaching: Teaching = {
  summary: '`bash(command)` runs a short command; `spawn` streams a long one.',
  caveat: ({ shell = 'bash' }) => CAVEATS[shell],
  trigger: 'Git history to browse, or a test run to watch: the card runs the command.',
  advice: ({ modules, settings, shell = 'bash' }) =>
    sentences(
      `\`bash(command, { signal })\` runs in the workspace, is killed after ${LIMITS.commandMs / 1000} s, and gives \`{ stdout, stderr, exitCode, timedOut }\`, also when the command fails.`,
      CAVEATS[shell] ?? false,
      '`for await (const piece of spawn(command))` has no time limit, and gives `{ stream, text }` pieces, then `{ exitCode }`. Start it from a click. It ends with the card or with the host’s Stop, after which `exitCode` is null.',
      settings.exec === 'ask' && 'The reader is asked to allow the command (EXEC_DENIED if not), so keep it plain to read.',
      'Single-quote any text that goes into it. Commands only observe, build or test',
    ) + (modules.includes('$dsh/chat') ? ': any other change goes through `sendMessage`.' : '.'),
  example: `
import { spawn } from "$dsh/exec"
import { Code } from "$dsh/ui"
import { Button } from "@/components/ui/button"

export default function Tests() {
  const [text, setText] = useState("")
  const [status, setStatus] = useState("Not run yet")
  async function run() {
    setText("")
    setStatus("Running…")
    try {
      for await (const { text, exitCode } of spawn("npm test")) {
        if (text !== undefined) setText(all => (all + text).slice(-50000))
        else setStatus(exitCode === 0 ? "Passed" : exitCode ? "Failed" : "Stopped")
      }
    } catch (error) { setStatus(error.message) }
  }
  return <>
    <Button disabled={status === "Running…"} onClick={run}>Run tests</Button>
    <Code log title={status} source={text} />
  </>
}`,
}

export const declarations: string = `
export interface Result {
  stdout: string
  stderr: string
  exitCode: number | null
  signal: string | null
  timedOut: boolean
  truncated: { stdout: boolean; stderr: boolean }
}
/** Runs in the workspace, under the chat's own sandbox policy. A non-zero exit resolves. */
export function bash(command: string, options?: { signal?: AbortSignal }): Promise<Result>
export type Piece = { stream: 'stdout' | 'stderr'; text: string } | { exitCode: number | null }
/** As bash, with no time limit: output as it comes, and then one exit code, which is null after Stop. Leaving the loop kills it. */
export function spawn(command: string, options?: { signal?: AbortSignal }): AsyncGenerator<Piece>`
