// What the model is taught of $dsh/ai, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: "`streamText(prompt)` streams from this chat's model.",
  trigger: 'A few suggestions from a set that could never be listed whole (names, dishes): `$dsh/ai` makes more.',
  advice: () =>
    sentences(
      '`streamText({ prompt, system?, signal? })` yields pieces of text, from a model that has no tools and has not seen this chat.',
      'It costs tokens, so open with a few answers of your own, and call it from a click. Codes: MAX_TOKENS, RATE_LIMIT. Read streaming JSON with `parse` from `partial-json`: any field may be missing.',
    ),
  example: `
import { streamText } from "$dsh/ai"
import { Button } from "@/components/ui/button"

export default function Dinners() {
  const [text, setText] = useState("Omelette\\nFried rice")
  const [busy, setBusy] = useState(false)
  async function more() {
    setBusy(true)
    let all = ""
    try {
      for await (const piece of streamText("Three quick dinners, one to a line. Not: " + text)) setText(all += piece)
    } catch (error) { setText(error.message) }
    setBusy(false)
  }
  return <>
    <p aria-live="polite" className="mb-2 whitespace-pre-line">{text}</p>
    <Button disabled={busy} onClick={more}>More</Button>
  </>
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
