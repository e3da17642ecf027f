// One card's view of its persisted store: which values are its own, and which of its writes may reach the store.
// Looking at a card overwrites nothing. Until the reader acts in it, a write over a stored value is held here, where only that
// card sees it.
import type { Changes, Edit } from '../../contract/calls/state.ts'
import type { CardSource } from '../../contract/source.ts'
import { createStore, type Store } from '../../utils/store.ts'
import type { StateLink, StoreStatus } from './stateLink.ts'
import type { OpenLink } from './stateLinks.ts'
import { type CardSpec, follow } from './types.ts'

const MOST_KEYS = 10_000

/** What one frame reads and writes. */
export interface FrameStore {
  readonly ready: Promise<void>
  readonly entries: () => Changes
  readonly write: (edits: readonly Edit[]) => void
  readonly subscribe: (listener: (changes: Changes) => void) => () => void
}

export class CardStore {
  /** Empty for a card that has not used the store. */
  readonly status = createStore<StoreStatus>({})

  /** Its name in the store, which a branch of the chat shares. */
  private readonly name: string
  /** The link of its newest frame. It keeps its last values after it has closed. */
  private link?: StateLink
  /** The keys that it has read or written in this page. */
  private readonly used = new Set<string>()
  private readonly held = new Map<string, Edit>()
  /** What it stored before the reader acted. It may go on to overwrite that. */
  private readonly created = new Map<string, string | null>()
  private mayOverwrite = false
  private isolated = false
  /** What it has in place of the store. */
  private own?: Changes

  constructor(
    private readonly spec: CardSpec,
    private readonly source: Store<CardSource | undefined>,
    private readonly openLink: OpenLink,
    private readonly restart: () => void,
  ) {
    this.name = spec.canvas === undefined ? spec.id.replace(`${spec.chat}/`, '') : 'canvas'
    // A card that is being written is what the reader has just asked for.
    source.subscribe(() => (this.mayOverwrite ||= source.get()?.phase === 'streaming'))
  }

  /** Makes it a scratch copy, none of whose writes ever reaches the store. It reads the store, or else only its `own` values. */
  isolate(own?: Changes): void {
    this.isolated = true
    this.own = own
  }

  open(until: AbortSignal): FrameStore {
    const { own } = this
    // The frame keeps what it writes.
    if (own) return { ready: Promise.resolve(), entries: () => own, write() {}, subscribe: () => () => {} }
    const link = this.connect(until)
    if (!this.isolated) this.held.clear()
    follow(link.status, until, ({ unread }) => {
      // It started without its values. A card that reads them only once would go on to store its defaults over them.
      const startedEmpty = this.status.get().unread !== undefined && !unread
      this.showStatus()
      if (startedEmpty && [...this.used].some(link.isStored)) this.restart()
    })
    this.showStatus()
    return {
      ready: link.ready,
      entries: () => this.entries(),
      write: edits => this.write(link, edits),
      subscribe: listener =>
        link.subscribe(changes => {
          // Someone else's change is newer than a held write.
          if (!this.isolated) for (const [key] of changes) this.held.delete(key)
          listener(changes.filter(([key]) => !this.held.has(key)))
        }),
    }
  }

  use(key: string): void {
    if (this.used.size < MOST_KEYS) this.used.add(key)
    this.showStatus()
  }

  readerActed(): void {
    this.mayOverwrite = true
    if (this.isolated || !this.link || this.held.size === 0) return
    const edits = [...this.held.values()]
    this.held.clear()
    this.write(this.link, edits)
  }

  /**
   * The values that Reset clears, and that Save as canvas and an export carry: all of a canvas's. An inline card shares its
   * chat's store, so it gets those that it has used in this page or has ever written.
   */
  values(): Changes {
    const entries = this.entries()
    if (this.spec.canvas !== undefined) return entries
    const writersOf = (key: string): readonly string[] => this.link?.writersOf(key) ?? []
    const isOwn = (key: string): boolean => this.used.has(key) || writersOf(key).includes(this.name)
    // A value that it has not needed yet may have no recorded writer, or come from a card that it shares other keys with,
    // such as its own earlier draft. Such a key counts if the source names it.
    const relatives = new Set(entries.flatMap(([key]) => (isOwn(key) ? writersOf(key) : [])))
    const text = Object.values(this.source.get()?.files ?? {}).join('\n')
    const isNamed = (key: string): boolean => ['"', "'", '`'].some(quote => text.includes(quote + key + quote))
    const mayBeOwn = (key: string): boolean => writersOf(key).length === 0 || writersOf(key).some(card => relatives.has(card))
    return entries.filter(([key]) => isOwn(key) || (mayBeOwn(key) && isNamed(key)))
  }

  /** Removes its values. A frame that opens after this call starts without them. */
  clear(): void {
    const hold = new AbortController()
    const link = this.connect(hold.signal)
    const remove = (): void => {
      this.mayOverwrite = true
      this.write(
        link,
        this.values().map(([key, base]) => ({ key, value: null, base, cause: 'reader' })),
      )
      hold.abort()
    }
    if (link.isReady()) remove()
    else void link.ready.then(remove)
  }

  answerSetAside(restore: boolean): Promise<unknown> {
    return this.link?.answerSetAside(restore) ?? Promise.resolve()
  }

  private connect(until: AbortSignal): StateLink {
    const { chat, canvas } = this.spec
    return (this.link = this.openLink(canvas === undefined ? { chat } : { chat, canvas }, until))
  }

  private entries(): Changes {
    const held = Array.from(this.held.values(), ({ key, value }) => [key, value] as const)
    return [...new Map([...(this.link?.entries() ?? []), ...held])].filter(([, value]) => value !== null)
  }

  private write(link: StateLink, edits: readonly Edit[]): void {
    const allowed = edits.filter(edit => {
      const { key, value } = edit
      const stored = link.get(key)
      if (this.isolated || !(this.mayOverwrite || stored === null || stored === this.created.get(key))) {
        this.held.set(key, { ...edit, base: (this.held.get(key) ?? edit).base })
        return false
      }
      if (!this.mayOverwrite) this.created.set(key, value)
      return true
    })
    if (allowed.length > 0) link.write(allowed, this.name)
  }

  private showStatus(): void {
    if (this.link && this.used.size > 0 && !this.isolated) this.status.set(this.link.status.get())
  }
}
