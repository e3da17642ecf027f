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
  summary: '`bash(command, { signal })` runs a short command; `spawn` streams a long one, such as a test run.',
  caveat: ({ shell = 'bash' }) => CAVEATS[shell],
  trigger: 'The reader wants to browse git history: the card runs git.',
  advice: ({ modules, settings, shell = 'bash' }) =>
    sentences(
      `\`bash\` runs in the workspace under the chat's sandbox, is killed after ${LIMITS.commandMs / 1000} s, and gives \`{ stdout, stderr, exitCode, timedOut, truncated }\`. A failed command resolves too, so check \`timedOut\` and \`exitCode\`.`,
      CAVEATS[shell] ?? false,
      '`for await (const piece of spawn(command))` has no time limit, and gives `{ stream, text }` pieces, then `{ exitCode }`. Start it from a click, and keep only the end of the output. The host draws Stop, after which `exitCode` is null.',
      settings.exec === 'ask' && "The reader is asked to allow a card's first command, so keep it short and plain to read.",
      'Single-quote any text that goes into a command. Commands only observe',
    ) + (modules.includes('$dsh/chat') ? ': a change goes through `sendMessage`, where you make it in the open.' : '.'),
  example: `
import { useEffect, useState } from "react"
import { bash } from "$dsh/exec"

export default function Changes() {
  const [text, setText] = useState("Waiting for git…")
  useEffect(() => {
    const run = new AbortController()
    bash("git status --short", { signal: run.signal }).then(
      result => setText(result.timedOut ? "git took too long." : result.exitCode !== 0 ? result.stderr : result.stdout || "No changes."),
      error => error.name !== "AbortError" && setText(error.denied ? "Not allowed to run git." : error.message),
    )
    return () => run.abort()
  }, [])
  return <pre aria-live="polite" className="whitespace-pre-wrap rounded-xl border border-line-2 p-4 text-xs">{text}</pre>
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
