// The node half's end of the envelope: which calls each page has open, and which request carries their events back.
import { type CallEvent, type NodeReply, type PageRequest, type Start, takeBatch } from '../../contract/envelope.ts'
import { jsonLength } from '../../utils/jsonLength.ts'

// A browser has six connections to a host for all of its tabs, and dsh itself keeps one open in each. So only the most
// active page's poll is held, and other pages pause between theirs. In a crowd, only a page that is busy holds one at all.
export const TIMING = {
  /** How long a `send` waits for its calls, so that quick ones need no poll. */
  graceMs: 100,
  /** How long a poll is held. It is short because more tabs may open meanwhile. */
  pollMs: 5000,
  pauseMs: 1000,
  /** How many tabs are a crowd, and how long one of them counts as busy after a call or an event. */
  crowd: 4,
  busyMs: 500,
  /** How long a page may have no request open before its calls are ended. */
  leaseMs: 10_000,
  /** The lease of a page that was told to pause. In a hidden tab a timer can be a minute late. */
  pausedLeaseMs: 90_000,
} as const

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
  /** The last request of each kind, in case the page never got its reply. */
  readonly last: Partial<Record<PageRequest['kind'], { readonly serial?: number; readonly reply: Promise<NodeReply> }>>
  requests: number
  activeAt: number
  lease?: NodeJS.Timeout
}

const GONE: NodeReply = { kind: 'gone' }
const PAUSE: NodeReply = { kind: 'events', events: [], pauseMs: TIMING.pauseMs }
const nextBatch = (queue: Message[]): NodeReply => ({ kind: 'events', events: takeBatch(queue).map(message => message.event) })

export function createSwitchboard(begin: Begin): Switchboard {
  const links = new Map<string, Link>()
  let held: { readonly link: Link; readonly release: (reply: NodeReply) => void } | undefined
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
    if (held?.link === link) held.release(GONE)
    for (const id of link.calls.keys()) cancel(link, id)
  }

  /** Later, so that events of one moment share a reply. */
  const wake = (link: Link): void =>
    queueMicrotask(() => {
      if (held?.link === link && hasNews(link)) held.release(nextBatch(link.outbox))
    })

  function open(link: Link, start: Start, deliver: (message: Message) => void): void {
    cancel(link, start.id)
    const call: { stop?: () => void } = {}
    link.calls.set(start.id, call)
    call.stop = begin(start, event => {
      if (link.calls.get(start.id) !== call) return
      const size = jsonLength(event)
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
      grace = setTimeout(resolve, TIMING.graceMs)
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

  async function poll(link: Link, tabs = 1): Promise<NodeReply> {
    if (hasNews(link)) return nextBatch(link.outbox)
    if (held && held.link.activeAt > link.activeAt) return PAUSE
    held?.release(PAUSE)
    const crowded = Math.max(tabs, links.size) >= TIMING.crowd
    const holdMs = crowded ? link.activeAt + TIMING.busyMs - performance.now() : TIMING.pollMs
    if (holdMs <= 0) return PAUSE
    return new Promise(resolve => {
      const timer = setTimeout(() => release(nextBatch(link.outbox)), holdMs)
      const release = (reply: NodeReply): void => {
        clearTimeout(timer)
        held = undefined
        resolve(reply)
      }
      held = { link, release }
    })
  }

  function linkFor(request: PageRequest): Link | undefined {
    if (!links.has(request.link) && request.kind === 'send' && !request.resume && !request.again)
      links.set(request.link, { id: request.link, calls: new Map(), outbox: [], last: {}, requests: 0, activeAt: 0 })
    return links.get(request.link)
  }

  function replyTo(link: Link, request: PageRequest): Promise<NodeReply> {
    const { kind, serial, again } = request
    const last = link.last[kind]
    if (again && last && last.serial === serial) return last.reply
    const reply = kind === 'send' ? send(link, request.start, request.cancel) : poll(link, request.tabs)
    link.last[kind] = { serial, reply }
    return reply
  }

  return {
    async answer(request, signal) {
      const link = linkFor(request)
      if (!link) return GONE
      const leave = (): void => drop(link)
      signal.addEventListener('abort', leave)
      clearTimeout(link.lease)
      link.requests++
      const reply = await replyTo(link, request)
      signal.removeEventListener('abort', leave)
      const paused = reply.kind === 'events' && reply.pauseMs !== undefined
      if (--link.requests === 0 && isLive(link))
        link.lease = setTimeout(leave, paused ? TIMING.pausedLeaseMs : TIMING.leaseMs).unref()
      return reply
    },
    close: () => links.forEach(drop),
  }
}
