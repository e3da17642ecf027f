// The node half's end of the envelope: which calls each page has open, and which request carries their events back.
import { type CallEvent, type NodeReply, type PageRequest, type Start, takeBatch } from '../../contract/envelope.ts'

export interface Timing {
  /** How long a `send` waits for its calls, so that quick ones need no poll. */
  readonly graceMs: number
  /** How long a poll is held. Proxies commonly give up at 60 s. */
  readonly pollMs: number
  /** How long a page may have no request open before its calls are ended. */
  readonly leaseMs: number
  /** A browser has six connections to a host for all of its tabs. So only this many polls are held, and other pages pause. */
  readonly heldPolls: number
  readonly pauseMs: number
  /** The lease of a page that was told to pause. In a hidden tab a timer can be a minute late. */
  readonly pausedLeaseMs: number
}

export const TIMING: Timing = {
  graceMs: 100,
  pollMs: 25_000,
  leaseMs: 10_000,
  heldPolls: 2,
  pauseMs: 1000,
  pausedLeaseMs: 90_000,
}

/** Begins a call, which reports any pieces and then one other event. Returns the way to stop it. */
export type Begin = (start: Start, report: (event: CallEvent) => void) => () => void

export interface Switchboard {
  /** An abort of `signal` means that the page has gone, and ends all of its calls. */
  readonly answer: (request: PageRequest, signal: AbortSignal) => Promise<NodeReply>
  readonly close: () => void
}

interface Message {
  readonly event: CallEvent
  readonly size: number
}

interface Link {
  readonly id: string
  readonly calls: Map<number, { stop?: () => void }>
  readonly outbox: Message[]
  requests: number
  activeAt: number
  lease?: NodeJS.Timeout
}

const GONE: NodeReply = { kind: 'gone' }
const nextBatch = (queue: Message[]): NodeReply => ({ kind: 'events', events: takeBatch(queue).map(message => message.event) })

export function createSwitchboard(begin: Begin, timing: Timing = TIMING): Switchboard {
  const links = new Map<string, Link>()
  const held = new Map<Link, (reply: NodeReply) => void>()
  const isLive = (link: Link): boolean => links.get(link.id) === link
  const hasNews = (link: Link): boolean => link.outbox.length > 0 || link.calls.size === 0

  function cancel(link: Link, id: number): void {
    const call = link.calls.get(id)
    link.calls.delete(id)
    call?.stop?.()
  }

  function drop(link: Link): void {
    if (!isLive(link)) return
    links.delete(link.id)
    clearTimeout(link.lease)
    held.get(link)?.(GONE)
    for (const id of link.calls.keys()) cancel(link, id)
  }

  /** Later, so that events of one moment share a reply. */
  const wake = (link: Link): void =>
    queueMicrotask(() => {
      if (hasNews(link)) held.get(link)?.(nextBatch(link.outbox))
    })

  function open(link: Link, start: Start, deliver: (message: Message) => void): void {
    cancel(link, start.id)
    const call: { stop?: () => void } = {}
    link.calls.set(start.id, call)
    call.stop = begin(start, event => {
      if (link.calls.get(start.id) !== call) return
      const size = JSON.stringify(event).length
      if (event.kind !== 'piece') link.calls.delete(start.id)
      link.activeAt = performance.now()
      deliver({ event, size })
      wake(link)
    })
  }

  async function send(link: Link, starts: readonly Start[], cancels: readonly number[]): Promise<NodeReply> {
    link.activeAt = performance.now()
    for (const id of cancels) cancel(link, id)
    wake(link)
    const quick = new Set(starts.map(start => start.id))
    const ended: Message[] = []
    let grace: NodeJS.Timeout | undefined
    await new Promise<void>(resolve => {
      grace = setTimeout(resolve, timing.graceMs)
      const deliver = (message: Message): void => {
        const isQuick = quick.delete(message.event.id) && message.event.kind !== 'piece'
        const queue = isQuick ? ended : link.outbox
        queue.push(message)
        if (quick.size === 0) resolve()
      }
      for (const start of starts) open(link, start, deliver)
      if (quick.size === 0) resolve()
    })
    clearTimeout(grace)
    quick.clear()
    const reply = nextBatch(ended)
    link.outbox.push(...ended)
    wake(link)
    return reply
  }

  function poll(link: Link): Promise<NodeReply> {
    held.get(link)?.({ kind: 'events', events: [] })
    if (hasNews(link)) return Promise.resolve(nextBatch(link.outbox))
    return new Promise(resolve => {
      const timer = setTimeout(() => release(nextBatch(link.outbox)), timing.pollMs)
      const release = (reply: NodeReply): void => {
        clearTimeout(timer)
        held.delete(link)
        resolve(reply)
      }
      held.set(link, release)
      if (held.size <= timing.heldPolls) return
      const quietest = [...held.keys()].reduce((first, second) => (second.activeAt < first.activeAt ? second : first))
      held.get(quietest)?.({ kind: 'events', events: [], pauseMs: timing.pauseMs })
    })
  }

  function linkFor(request: PageRequest): Link | undefined {
    if (!links.has(request.link) && request.kind === 'send' && !request.resume)
      links.set(request.link, { id: request.link, calls: new Map(), outbox: [], requests: 0, activeAt: 0 })
    return links.get(request.link)
  }

  return {
    async answer(request, signal) {
      const link = linkFor(request)
      if (!link) return GONE
      const leave = (): void => drop(link)
      signal.addEventListener('abort', leave)
      clearTimeout(link.lease)
      link.requests++
      const reply = await (request.kind === 'send' ? send(link, request.start, request.cancel) : poll(link))
      signal.removeEventListener('abort', leave)
      const paused = reply.kind === 'events' && reply.pauseMs !== undefined
      if (--link.requests === 0 && isLive(link))
        link.lease = setTimeout(leave, paused ? timing.pausedLeaseMs : timing.leaseMs).unref()
      return reply
    },
    close: () => links.forEach(drop),
  }
}
