// What the model is taught of $dsh/chat, and its type declarations.
import type { Teaching } from '../define.ts'
import { sentences } from '../prose.ts'

export const teaching: Teaching = {
  summary: "`sendMessage(text, { data }?)`, from a click, answers in the reader's name.",
  caveat: ({ settings }) => (settings.modelTools ? '`submit(value)` answers your tool `ask_with_card`.' : undefined),
  trigger: 'A vague request: offer its likely meanings to click.',
  advice: ({ settings }) =>
    sentences(
      "`sendMessage(text)` appears as the reader's own message and starts your next turn. It needs a real click or key press, never throws, and resolves to whether it was sent.",
      'Send words that a person would say, and show what was sent, as `<Choice send>` does.',
      'Put a selection, a diff or ids in `sendMessage(text, { data })`: you get that JSON, up to 100 KB, and the reader sees a chip.',
      settings.modelTools &&
        'When you cannot go on without several values, call the tool `ask_with_card` with a card whose button calls `submit({ nights, budget })`. It works in no other card, and the reader sees those keys.',
    ),
  example: `
import { Choice } from "$dsh/ui"

export default function Ask() {
  return <Choice send label="What should be faster?" options={["Make the page load faster", "Make the build finish sooner"]} />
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
