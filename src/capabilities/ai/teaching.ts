// What the model is taught of $dsh/ai, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: "`streamText(prompt)` streams from this chat's model.",
  trigger:
    'The reader wants a few suggestions from a set that could never be listed whole (names, dishes, openers): the card generates them with `$dsh/ai`, so that there are always more.',
  advice: () =>
    sentences(
      '`streamText({ prompt, system?, signal? })` yields pieces of text. That model has no tools and has not seen this chat, so put all that it needs in the prompt.',
      'Each call costs the reader tokens: start it from a click. While JSON streams, every field may be missing. If you can list every answer, list them instead.',
    ),
  example: `
import { useRef, useState } from "react"
import { streamText } from "$dsh/ai"
import { parse } from "partial-json"
import { Button } from "@/components/ui/button"

export default function Dinners() {
  const [ideas, setIdeas] = useState([])
  const [status, setStatus] = useState("")
  const latest = useRef(null)
  async function suggest() {
    latest.current?.abort()
    const { signal } = (latest.current = new AbortController())
    setStatus("Thinking…")
    try {
      let text = ""
      for await (const delta of streamText({ prompt: 'Three quick dinners. Only JSON: [{"name":"","why":""}]', signal })) {
        text += delta
        if (text.includes("[")) setIdeas(parse(text.slice(text.indexOf("["))))
      }
      setStatus("")
    } catch (error) {
      if (!signal.aborted) setStatus(error.message)
    }
  }
  return (
    <div className="grid justify-items-start gap-2 rounded-xl border border-line-2 p-4">
      <Button onClick={suggest}>Suggest dinners</Button>
      {ideas.map((idea, index) => <p key={index}>{idea?.name} <span className="text-muted">{idea?.why}</span></p>)}
      <p aria-live="polite" className="text-muted">{status}</p>
    </div>
  )
}`,
}

export const declarations: string = `
export interface Request {
  prompt: string
  system?: string
  signal?: AbortSignal
}
/** The answer of the chat's own model, in deltas. A failure midway throws, and leaving the loop stops the model. */
export function streamText(request: string | Request): AsyncIterable<string>`
