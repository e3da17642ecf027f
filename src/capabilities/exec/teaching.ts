// What the model is taught of $dsh/exec, and its type declarations.
import { LIMITS } from '../../contract/limits.ts'
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: '`bash(command, { signal })` runs a short command.',
  trigger: 'The reader wants to browse git history: the card runs git.',
  advice: ({ modules, settings }) =>
    sentences(
      `\`bash\` runs in the workspace under the chat's sandbox, is killed after ${LIMITS.commandMs / 1000} s, and gives \`{ stdout, stderr, exitCode, timedOut, truncated }\`. A failed command resolves too, so check \`timedOut\` and \`exitCode\`.`,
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
export function bash(command: string, options?: { signal?: AbortSignal }): Promise<Result>`
