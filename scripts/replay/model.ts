// The model that `npm start` uses when there is no API key. It plays examples/, and says so in every reply.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { workspacePath } from '../../src/contract/canvas.ts'
import { fence } from '../../src/node/teaching/situation.ts'
import { serveModel, type ModelRequest, type ModelServer, type Pace, type Turn } from '../dsh/model.ts'
import { exampleFor, EXAMPLES, filesOf, isCanvas, OPTIONS, type Example } from './examples.ts'
import { askAboutTrip, ASKS_FOR_FORM } from './form.ts'
import { ASKS_FOR_GREEN, makeItGreen } from './green.ts'
import { namesFor } from './names.ts'

/** 400 characters a second. */
const MODEL_PACE: Pace = { chunk: 12, every: 30 }

const LABEL = '**Replay model.**'
export const MENU: string = [...EXAMPLES.map(example => example.title.toLowerCase()), 'a form'].join(', ')

/** The rows that put the replay model's name in the host's model picker. */
export const REPLAY_ROWS: readonly object[] = [
  { id: 'llm-deepseek', config: { models: [{ id: 'replay', name: 'Replay model (no API key)' }] } },
  { id: 'agent-default-model', config: { provider: 'deepseek-official', model: 'replay' } },
]

/** The host and the plugin also write in the user's role. */
const NOT_THE_READER = /^\s*(<[a-z_-]+[ >]|Current runtime context|Automatic |Time sampled)/

function readersLast({ said }: ModelRequest): { readonly text: string; readonly answered: boolean; readonly results: string[] } {
  const at = said.findLastIndex(({ role, text }) => role === 'user' && !NOT_THE_READER.test(text))
  const since = said.slice(at + 1)
  const results = since.filter(({ role }) => role === 'tool').map(({ text }) => text)
  return { text: said[at]?.text ?? '', answered: since.some(({ text }) => text.includes(MENU)), results }
}

function playCanvas(example: Example, results: readonly string[], workspace: string | undefined): Turn {
  const path = workspacePath(example.file)
  if (results.length > 0) {
    const refusal = results.find(result => result.startsWith('Error'))?.split('\n')[0]
    const outcome = refusal ? `dsh refused a write. ${refusal}` : `I wrote \`${path}\`, which opens beside the chat.`
    return `${LABEL} ${outcome}\n\nYou can also ask for: ${MENU}.`
  }
  const tools = Object.entries(filesOf(example)).flatMap(([file, content]) => {
    const target = { file_path: workspacePath(file) }
    const write = { name: 'write', args: { ...target, content } }
    // The host refuses to overwrite a file that this chat has not read.
    return workspace && existsSync(join(workspace, target.file_path)) ? [{ name: 'read', args: target }, write] : [write]
  })
  return { text: `${LABEL} ${example.opening}`, tools }
}

export interface ReplayOptions {
  readonly pace?: Pace
  /** Where canvases are written, once that is known. */
  readonly workspace?: () => string
}

function answer(request: ModelRequest, { workspace }: ReplayOptions): Turn {
  if (request.tools.length === 0) {
    const prompt = request.user.join('\n')
    if (request.system.includes('new names')) return namesFor(prompt)
    return /title/i.test(request.system) ? `Replay: ${exampleFor(prompt).title}` : 'The replay model has no answer to this.'
  }
  const { text, answered, results } = readersLast(request)
  if (answered) return `${LABEL} I only play recordings, so I cannot act on that notice.`
  if (ASKS_FOR_GREEN.test(text)) return `${LABEL} ${makeItGreen(request)}\n\nYou can also ask for: ${MENU}.`
  if (ASKS_FOR_FORM.test(text)) {
    const { text: said, tools } = askAboutTrip(results.at(-1))
    return { text: tools ? `${LABEL} ${said}` : `${LABEL} ${said}\n\nYou can also ask for: ${MENU}.`, tools }
  }
  const example = exampleFor(text)
  if (isCanvas(example)) return playCanvas(example, results, workspace?.())
  const card = fence(filesOf(example)[example.file]!)
  return `${LABEL} ${example.opening}\n\n${card}\n\nSay "make it green" to see it patched. You can ${example === OPTIONS ? '' : 'also '}ask for: ${MENU}.`
}

export const startReplayModel = (options: ReplayOptions = {}): Promise<ModelServer> =>
  serveModel({ pace: options.pace ?? MODEL_PACE, answer: request => answer(request, options), sources: () => [] })
