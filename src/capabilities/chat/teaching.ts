// What the model is taught of $dsh/chat, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: "`sendMessage(text, { data }?)`, from a click, answers in the reader's name. Only you see `data`.",
  trigger: 'The request is vague: offer its likely meanings as options to click.',
  advice: ({ settings }) =>
    sentences(
      "`sendMessage(text)` appears as the reader's own message and starts your next turn. It works only from a real click or key press.",
      'Send words that a person would say, never an id or JSON, and then show what was sent.',
      'Put a selection, a diff or ids in `sendMessage(text, { data })`: you get that JSON, up to 100 KB, and the reader sees a chip.',
      ...(settings.modelTools
        ? [
            'When you cannot go on without the answer, call the tool `ask_with_card` with a card whose button calls `submit(value)`.',
            'The reader is shown that value afterwards, so give it readable keys. `submit` works in no other card.',
          ]
        : []),
    ),
  example: `
import { useState } from "react"
import { sendMessage } from "$dsh/chat"

export default function Ask() {
  const [sent, setSent] = useState("")
  function answer(words) {
    sendMessage(words)
    setSent(words)
  }
  return (
    <div className="grid gap-2">
      {["Make the page load faster", "Make the build finish sooner"].map(words => (
        <button key={words} disabled={sent !== ""} onClick={() => answer(words)} className="rounded-lg border border-line-2 px-3 py-2 text-left hover:bg-hover">{words}</button>
      ))}
      <p aria-live="polite" className="text-muted">{sent ? "Sent: " + sent : "Pick one, or answer in your own words."}</p>
    </div>
  )
}`,
}

export const declarations: string = `
/**
 * Sends the text as the reader's own message, and starts a turn. Only the model gets \`data\`, as JSON of up to 100 KB.
 * It resolves with whether it was sent, and never rejects.
 */
export function sendMessage(text: string, options?: { data?: unknown }): Promise<boolean>
/** Answers the \`ask_with_card\` call that shows this card. It resolves with whether it was taken, and rejects if it is not JSON. */
export function submit(value?: unknown): Promise<boolean>`
