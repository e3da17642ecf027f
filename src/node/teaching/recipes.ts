// The skill's part on capabilities: what to know about each one on offer, and its card.
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { DshModule } from '../../contract/offers.ts'
import { CAPABILITY_CARDS } from './examples/capabilities.ts'
import { code, fence, hasCanvases, paragraphs, type Situation } from './situation.ts'

const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ')

const ADVICE: Record<DshModule, (situation: Situation) => string> = {
  '$dsh/chat': () =>
    sentences(
      "`sendMessage(text)` appears as the reader's own message and starts your next turn. It works only from a real click or key press.",
      'Send words that a person would say, never an id or JSON, and then show what was sent.',
    ),

  '$dsh/state': situation =>
    sentences(
      'Persist whatever the reader enters and would miss after a reload. Values are JSON, and are there on the first render.',
      "A chat's inline cards share one store, so begin a key with its subject; reuse the key in a later card to carry the values on.",
      hasCanvases(situation) && 'Each canvas has a store of its own.',
      situation.settings.shareState && 'You are told with the next message which values the reader changed.',
    ),

  '$dsh/fs': () =>
    sentences(
      'Paths are relative to the workspace. `readFile(path)` gives text, `readBytes(path)` a Uint8Array, and `readdir(path)` a list of `{ name, type: "file" | "directory", size? }`.',
      `\`writeFile(path, text)\` is denied in a read-only chat; call it only from a click, and read the file again first so that you overwrite no one's edit. A file may be ${megabytes(LIMITS.fileBytes)}.`,
    ),

  '$dsh/exec': ({ modules, settings }) =>
    sentences(
      `\`bash\` runs in the workspace under the chat's sandbox, is killed after ${LIMITS.commandMs / 1000} s, and gives \`{ stdout, stderr, exitCode, timedOut, truncated }\`. A failed command resolves too, so check \`timedOut\` and \`exitCode\`.`,
      settings.exec === 'ask' && "The reader is asked to allow a card's first command, so keep it short and plain to read.",
      'Single-quote any text that goes into a command. Commands only observe',
    ) + (modules.includes('$dsh/chat') ? ': a change goes through `sendMessage`, where you make it in the open.' : '.'),

  '$dsh/ai': () =>
    sentences(
      '`streamText({ prompt, system?, signal? })` yields pieces of text. That model has no tools and has not seen this chat, so put all that it needs in the prompt.',
      'Each call costs the reader tokens: start it from a click. While JSON streams, every field may be missing. If you can list every answer, list them instead.',
    ),

  '$dsh/web': () =>
    '`search(query, { maxResults?, signal? })` gives `{ content?, sources: [{ url, title?, snippet?, publishedAt? }] }`. Search on submit, never on each key.',
}

export const capabilityRecipes = (situation: Situation): string | false =>
  situation.modules.length > 0 &&
  paragraphs(
    '## Capabilities',
    'A failure is an Error with a `code`, and `denied` when it was not permitted. Show its message in the card. Pass a `signal` to anything that a newer run can overtake. Calls that have effects wait until your card is complete.',
    ...situation.modules.map(module =>
      paragraphs(`### ${code(module)}`, ADVICE[module](situation), fence(CAPABILITY_CARDS[module])),
    ),
  )
