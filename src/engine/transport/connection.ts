// The page's end of the envelope: sends calls in the order they were made, and polls for the ones that take a while.
import * as Schema from 'effect/Schema'
import { type Call, DISCONNECTED } from '../../contract/call.ts'
import { type CallEvent, NodeReply, type PageRequest, type Start, takeBatch } from '../../contract/envelope.ts'
import { CallError, failed } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { retry } from '../../utils/backoff.ts'

/** Delivers one request, and gives the reply's JSON. */
export type Send = (request: PageRequest, signal: AbortSignal) => Promise<unknown>

export interface Connection {
  readonly call: Call
  /** Fails the open calls, and all later ones, as `DISCONNECTED`. */
  readonly close: () => void
}

interface OpenCall {
  readonly start: Start
  readonly size: number
  readonly streams: boolean
  /** `polled`: the node half has it, and its events will come by poll. */
  stage: 'queued' | 'sent' | 'polled'
  readonly receive: (event: CallEvent) => void
  readonly fail: (reason: unknown) => void
}

/** The connection from one break to the next. The node half knows the page's calls by its `id`. */
interface Link {
  readonly id: string
  readonly ending: AbortController
  readonly cancels: number[]
  sending?: boolean
  polling?: boolean
  endPause?: () => void
}

/** A request that takes this long is on a dead connection, as after the computer has slept. */
const SILENCE_MS = 120_000
/** How many calls of one name the node half holds for a page, so that a flood of 8 MB files waits here. Streams do not count. */
const CALLS_OF_A_NAME = 16
const FORGOTTEN = 'The host has restarted, or has reloaded the plugin.'

// crypto.randomUUID needs a secure context.
const newLink = (): Link => ({
  id: crypto.getRandomValues(new Uint32Array(4)).join('-'),
  ending: new AbortController(),
  cancels: [],
})

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

function decode<A>(schema: Schema.Schema<A>, value: unknown): A {
  try {
    return Schema.decodeUnknownSync(schema)(value)
  } catch (error) {
    throw failed('INVALID_REPLY', `The host's reply is not what this page expects. Reload it. ${messageOf(error).slice(0, 300)}`)
  }
}

export function connect(send: Send, countTabs = (): number => 1): Connection {
  const calls = new Map<number, OpenCall>()
  let link = newLink()
  let lastId = 0
  let lastSerial = 0
  let closed = false

  const awaitsPoll = (): boolean => [...calls.values()].some(call => call.stage === 'polled')

  /** Aborting its requests tells the node half to end the link's calls. Calls that are still queued go on the next link. */
  function sever(broken: Link, reason: string): void {
    if (broken !== link) return
    link = newLink()
    broken.ending.abort()
    broken.endPause?.()
    for (const call of calls.values()) if (closed || call.stage !== 'queued') call.fail(failed(DISCONNECTED, reason))
    void flush()
  }

  /** One lost request should not end every open call, so it gets a second try. */
  async function deliver(request: PageRequest, signal: AbortSignal): Promise<NodeReply> {
    const serial = ++lastSerial
    let tries = 0
    const attempt = (): Promise<unknown> => send({ ...request, serial, again: ++tries > 1 }, signal)
    const reply = decode(NodeReply, await retry(attempt, () => tries === 1, signal))
    // The first try may have started its calls, so they must not be queued again.
    if (tries > 1 && reply.kind === 'gone') throw new Error('The connection to the host was lost.')
    return reply
  }

  /** Undefined once the link is severed. */
  async function exchange(on: Link, request: PageRequest): Promise<Exclude<NodeReply, { kind: 'refused' }> | undefined> {
    const silence = setTimeout(() => sever(on, 'The host does not answer.'), SILENCE_MS)
    try {
      const reply = await deliver(request, on.ending.signal)
      if (reply.kind === 'refused') throw new Error(`The host refused the request. ${reply.message}`)
      if (on !== link) return undefined
      if (reply.kind === 'events') for (const event of reply.events) calls.get(event.id)?.receive(event)
      return reply
    } catch (error) {
      sever(on, messageOf(error))
      return undefined
    } finally {
      clearTimeout(silence)
    }
  }

  function ready(): OpenCall[] {
    const counts = new Map<string, number>()
    return [...calls.values()].filter(({ start: { name }, stage, streams }) => {
      const ahead = counts.get(name) ?? 0
      counts.set(name, ahead + 1)
      return stage === 'queued' && (streams || ahead < CALLS_OF_A_NAME)
    })
  }

  async function flush(): Promise<void> {
    const on = link
    if (on.sending) return
    const batch = takeBatch(ready())
    if (batch.length === 0 && on.cancels.length === 0) return
    on.sending = true
    for (const call of batch) call.stage = 'sent'
    const start = batch.map(call => call.start)
    const resume = awaitsPoll()
    const reply = await exchange(on, { kind: 'send', link: on.id, resume, start, cancel: on.cancels.splice(0) })
    if (!reply) return
    on.sending = false
    for (const call of batch) call.stage = reply.kind === 'gone' ? 'queued' : 'polled'
    if (reply.kind === 'gone') return sever(on, FORGOTTEN)
    on.endPause?.()
    void poll(on)
    void flush()
  }

  async function poll(on: Link): Promise<void> {
    if (on.polling) return
    on.polling = true
    while (on === link && awaitsPoll()) {
      const reply = await exchange(on, { kind: 'poll', link: on.id, tabs: countTabs() })
      if (reply?.kind === 'gone') sever(on, FORGOTTEN)
      else if (reply?.pauseMs) await pause(on, reply.pauseMs)
    }
    on.polling = false
  }

  async function pause(on: Link, ms: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined
    await new Promise<void>(resolve => {
      on.endPause = resolve
      timer = setTimeout(resolve, ms)
    })
    clearTimeout(timer)
  }

  const call: Call = (spec, input, { signal, onPiece } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      if (closed) throw failed(DISCONNECTED, 'The plugin has been unloaded.')
      const size = JSON.stringify(input).length
      if (size > LIMITS.callBytes) throw failed('TOO_LARGE', `One call may carry at most ${megabytes(LIMITS.callBytes)}.`)
      const id = ++lastId

      const forget = (): void => {
        calls.delete(id)
        signal?.removeEventListener('abort', onAbort)
        queueMicrotask(flush)
      }
      const fail = (reason: unknown): void => {
        forget()
        reject(reason)
      }
      const cancel = (reason: unknown): void => {
        if (open.stage !== 'queued') link.cancels.push(id)
        fail(reason)
      }
      const onAbort = (): void => cancel(signal?.reason)
      const receive = (event: CallEvent): void => {
        if (event.kind === 'failure')
          return fail(new CallError({ code: event.code, message: event.message, denied: event.denied }))
        try {
          if (event.kind === 'piece') return spec.piece && onPiece?.(decode(spec.piece, event.value))
          resolve(decode(spec.output, event.value))
          forget()
        } catch (error) {
          cancel(error)
        }
      }

      const open: OpenCall = {
        start: { id, name: spec.name, input },
        size,
        streams: !!spec.piece,
        stage: 'queued',
        receive,
        fail,
      }
      calls.set(id, open)
      signal?.addEventListener('abort', onAbort)
      queueMicrotask(flush)
    })

  return {
    call,
    close() {
      closed = true
      sever(link, 'The plugin has been unloaded.')
    },
  }
}
