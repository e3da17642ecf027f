// One running engine, seen from outside its worker: the sources that it holds, and the queries that it owes an answer.
import { QUERY_LIMITS } from './limits.ts'
import { type FromEngine, QueryError, type Result, type Source, type Statement, timedOut, type ToEngine } from './types.ts'

export interface EnginePort {
  readonly post: (message: ToEngine, transfer?: Transferable[]) => void
  readonly terminate: () => void
}

export type StartEngine = (receive: (message: FromEngine) => void) => Promise<EnginePort>

/** A source that is loaded, or on its way. */
export interface Held {
  readonly id: number
  /** What it is a version of. */
  readonly identity: string
  readonly version: unknown
  readonly size: number
  readonly ready: Promise<void>
  users: number
}

/** Sources that no query is using are kept up to these limits, the last used first. */
const KEPT = { count: 24, bytes: 600 * 1024 * 1024 }
/** A cancelled query that does not let go of the thread for this long costs the engine. */
const CANCEL_MS = 2000

const buffersOf = ({ content }: Source): Transferable[] =>
  'rows' in content ? [] : [...content.pieces, ...(content.journal ?? [])].map(piece => piece.buffer as ArrayBuffer)

export class Engine {
  /** Once this is true, everything fails as `ENGINE_FAILED`. */
  stopped = false
  private readonly port: Promise<EnginePort>
  private readonly waiting = new Map<number, { resolve(result: Result): void; reject(error: unknown): void }>()
  /** The last used is last. */
  private held: Held[] = []
  private lastId = 0
  private working?: number
  private watchdog?: ReturnType<typeof setTimeout>

  constructor(start: StartEngine) {
    this.port = start(message => this.receive(message))
    this.port.catch(() => (this.stopped = true))
  }

  /** Holds a source until `release`. `read` is called only if the engine lacks this version. */
  acquire(identity: string, version: unknown, size: number, read: () => Promise<Source>): Held {
    const id = ++this.lastId
    const add = async (): Promise<void> => {
      const [port, source] = await Promise.all([this.port, read()])
      port.post({ type: 'add', id, source }, buffersOf(source))
    }
    const found = this.held.find(each => each.identity === identity && each.version === version)
    const held = found ?? { id, identity, version, size, ready: add(), users: 0 }
    if (!found) held.ready.catch(() => (this.held = this.held.filter(each => each !== held)))
    held.users++
    this.held = [...this.held.filter(each => each !== held), held]
    this.dropUnused()
    return held
  }

  release(held: Held): void {
    held.users--
    this.dropUnused()
  }

  async run(statement: Statement, signal: AbortSignal): Promise<Result> {
    const port = await this.port
    signal.throwIfAborted()
    if (this.stopped) throw new QueryError('ENGINE_FAILED', 'The query engine has stopped.')
    const id = ++this.lastId
    const cancel = (): void => {
      port.post({ type: 'cancel', id })
      this.waiting.get(id)?.reject(signal.reason)
      if (this.working === id) this.expectProgress(id, CANCEL_MS)
    }
    signal.addEventListener('abort', cancel)
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.waiting.set(id, { resolve, reject })
        port.post({ type: 'run', id, statement })
      })
    } finally {
      this.waiting.delete(id)
      signal.removeEventListener('abort', cancel)
    }
  }

  stop(reason = 'The query engine has stopped.'): void {
    this.stopped = true
    clearTimeout(this.watchdog)
    this.port.then(
      port => port.terminate(),
      () => {},
    )
    for (const { reject } of this.waiting.values()) reject(new QueryError('ENGINE_FAILED', reason))
  }

  private dropUnused(): void {
    const kept: Held[] = []
    let bytes = 0
    for (const held of this.held.toReversed()) {
      const isOld = kept.some(({ identity }) => identity === held.identity)
      const hasRoom = kept.length < KEPT.count && bytes + held.size <= KEPT.bytes
      if (held.users > 0 || (hasRoom && !isOld)) {
        kept.push(held)
        bytes += held.size
      } else held.ready.then(async () => (await this.port).post({ type: 'drop', id: held.id })).catch(() => {})
    }
    this.held = kept.reverse()
  }

  /** The worker stops a long query by itself, between slices. One slice that never ends can only be stopped with the worker. */
  private expectProgress(id: number, ms: number): void {
    clearTimeout(this.watchdog)
    this.watchdog = setTimeout(() => {
      this.waiting.get(id)?.reject(timedOut())
      this.stop()
    }, ms)
  }

  private receive(message: FromEngine): void {
    if (this.stopped) return
    if (message.type === 'result') this.waiting.get(message.id)?.resolve(message.result)
    else if (message.type === 'broken') this.stop(`The query engine failed, perhaps for lack of memory. ${message.message}`)
    else if (message.type === 'failure') {
      const { code, message: text, position } = message.failure
      this.waiting.get(message.id)?.reject(new QueryError(code as QueryError['code'], text, position))
    } else {
      this.working = message.id
      if (message.id === undefined) clearTimeout(this.watchdog)
      else this.expectProgress(message.id, this.waiting.has(message.id) ? QUERY_LIMITS.ms : CANCEL_MS)
    }
  }
}
