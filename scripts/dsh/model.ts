// A model server on loopback that streams whatever turn it is given for each request.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { sleep } from './wait.ts'
import { protocolOf, searchAnswer } from './wire.ts'
import type { Finish, RequestBody, Said, SearchSource, Send, Writer } from './wire.ts'

export interface ModelRequest {
  readonly body: RequestBody
  /** The whole conversation in order, and below it the same text by role. */
  readonly said: readonly Said[]
  readonly system: string
  readonly user: readonly string[]
  readonly toolResults: readonly string[]
  /** The chat loop always offers tools. A request for a title, or a card's own, offers none. */
  readonly tools: readonly string[]
  done: boolean
  /** The host hung up before the answer ended. */
  aborted: boolean
}

/** `chunk` characters go out `every` ms. */
export interface Pace {
  readonly chunk: number
  readonly every: number
}

/** The answer to one request, so a tool call needs another turn for what follows it. */
export type Turn = string | Answer | { readonly status: number; readonly message?: string }

export interface Answer extends Partial<Pace> {
  readonly reasoning?: string
  readonly text?: string
  readonly tools?: readonly { readonly name: string; readonly args: string | object }[]
  readonly finish?: Finish
}

export interface ModelOptions {
  readonly pace: Pace
  answer(request: ModelRequest): Turn | Promise<Turn>
  /** What a web search finds. */
  sources(): readonly SearchSource[]
  /** The stream waits for this at each `pause`. */
  hold?(name: string, request: ModelRequest): Promise<void>
}

export interface ModelServer {
  readonly url: string
  stop(): Promise<void>
}

const PAUSE = '\uE000'

/** Put inside any streamed text, tool arguments included, to hold the stream there. */
export const pause = (name: string): string => `${PAUSE}${name}${PAUSE}`

function describe(body: RequestBody, said: readonly Said[]): ModelRequest {
  const by = (role: Said['role']): string[] => said.filter(part => part.role === role).map(part => part.text)
  const tools = (body.tools ?? []).map(tool => tool.function?.name ?? tool.name ?? '')
  const system = by('system').join('\n')
  return { body, said, system, user: by('user'), toolResults: by('tool'), tools, done: false, aborted: false }
}

async function play(answer: Answer, request: ModelRequest, writer: Writer, options: ModelOptions): Promise<void> {
  const { chunk, every } = { ...options.pace, ...answer }

  async function stream(text: string, send: Send): Promise<void> {
    for (const [position, piece] of text.split(PAUSE).entries()) {
      if (position % 2 === 1) {
        await options.hold?.(piece, request)
        continue
      }
      const characters = Array.from(piece)
      for (let at = 0; at < characters.length && !request.done; at += chunk) {
        send(characters.slice(at, at + chunk).join(''))
        await sleep(every)
      }
    }
  }

  if (answer.reasoning) await stream(answer.reasoning, writer.reasoning())
  if (answer.text) await stream(answer.text, writer.text())
  for (const { name, args } of answer.tools ?? []) {
    await stream(typeof args === 'string' ? args : JSON.stringify(args), writer.tool(`call_${randomUUID().slice(0, 8)}`, name))
  }
  writer.end(answer.finish ?? (answer.tools?.length ? 'tool_calls' : 'stop'))
}

async function serve(incoming: IncomingMessage, response: ServerResponse, options: ModelOptions): Promise<void> {
  function reply(status: number, body: object): void {
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  }
  const path = incoming.url ?? ''
  const protocol = protocolOf(path)
  if (!protocol) return reply(404, { error: { message: `The scripted model has no ${path}.` } })
  const body = (await json(incoming)) as RequestBody
  if (path.startsWith('/search/')) return reply(200, searchAnswer(options.sources()))

  const request = describe(body, protocol.read(body))
  response.on('close', () => Object.assign(request, { done: true, aborted: !response.writableEnded }))
  const turn = await options.answer(request)
  const answer = typeof turn === 'string' ? { text: turn } : turn
  if ('status' in answer) return reply(answer.status, { error: { message: answer.message ?? 'A scripted failure.' } })
  await play(answer, request, protocol.writer(response.writeHead(200, { 'content-type': 'text/event-stream' })), options)
}

export async function serveModel(options: ModelOptions): Promise<ModelServer> {
  const server = createServer((incoming, response) =>
    serve(incoming, response, options).catch((error: unknown) => {
      console.error('The scripted model failed.', error)
      response.destroy()
    }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
}
