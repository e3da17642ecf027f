// A model that plays a queue of turns and records what it was asked, and the pieces that turns are made of.
import { serveModel, type ModelRequest, type Turn } from '../../scripts/dsh/model.ts'
import { sleep, until } from '../../scripts/dsh/wait.ts'
import type { SearchSource } from '../../scripts/dsh/wire.ts'

export type Scripted = Turn | ((request: ModelRequest) => Turn | Promise<Turn>)
export type Model = Awaited<ReturnType<typeof startModel>>

export const fence = (source: string, marks = '````') => `${marks}ui4a/tsx\n${source}\n${marks}`
export const reply = (source: string) => `Here it is.\n\n${fence(source)}\n\nThat is all.`
/** A card that shows `<label>-42`. It computes the text, so that a listing of its source never passes for it. */
export const tiny = (label: string) => `export default function Card() {\n  return <p>{"${label}-" + 6 * 7}</p>\n}`
export const tool = (name: string, args: string | object): Turn => ({ tools: [{ name, args }] })
/** All that the model was told in one request. */
export const told = (request: ModelRequest) => [request.system, ...request.user, ...request.toolResults].join('\n')

export async function startModel() {
  const queue: Scripted[] = []
  const reached = new Set<string>()
  const released = new Set<string>()
  const retired = new Set<string>()
  const requests: ModelRequest[] = []
  let side: (request: ModelRequest) => Turn | undefined = () => undefined
  let sources: readonly SearchSource[] = []

  const server = await serveModel({
    pace: { chunk: 16, every: 5 },
    sources: () => sources,
    answer(request) {
      if (request.user.some(text => retired.has(text))) return 'Noted.'
      requests.push(request)
      if (request.tools.length === 0) return side(request) ?? 'Scripted chat'
      const turn = queue.shift() ?? 'Noted.'
      return typeof turn === 'function' ? turn(request) : turn
    },
    async hold(name, request) {
      reached.add(name)
      while (!released.delete(name) && !request.done) await sleep(10)
      reached.delete(name)
    },
  })

  return {
    ...server,
    /** Every request since `reset`. */
    requests,
    /** Those of the chat loop. */
    get turns() {
      return requests.filter(request => request.tools.length > 0)
    },
    /** One turn answers one request. Once the script has run out, the answer is "Noted." */
    script: (...turns: Scripted[]) => void queue.push(...turns),
    /** Answers the requests that offer no tools: a card's `streamText`, and also the host's request for a title. */
    onSide: (answer: typeof side) => void (side = answer),
    onSearch: (found: readonly SearchSource[]) => void (sources = found),
    reached: (name: string, timeout?: number) => until(`the pause "${name}"`, () => reached.has(name), timeout),
    release(name: string) {
      reached.delete(name)
      released.add(name)
    },
    drained: (timeout = 90_000) =>
      until('the script to be played out', () => queue.length === 0 && requests.every(request => request.done), timeout),
    /** Drops the rest of the script and lets held streams run on. */
    abandon() {
      queue.length = 0
      for (const name of reached) released.add(name)
    },
    /** Forgets everything. A late request from the chat that holds `message` takes no turn of a later script. */
    reset(message: string) {
      retired.add(message)
      requests.length = 0
      released.clear()
      side = () => undefined
      sources = []
    },
  }
}
