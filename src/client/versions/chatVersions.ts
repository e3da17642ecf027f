// The page's view of one chat's cards and versions. The chat's log is the truth, and the replies on screen add what it lacks so
// far: the reply that is streaming, and all of them until the log has arrived.
import type { Call } from '../../contract/call.ts'
import { WatchFences } from '../../contract/calls/versions.ts'
import type { Fence, Place } from '../../contract/fence.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import { comparePlaces, currentVersions, keyOf, type Outcome, resolveFences, type Version } from '../../markdown/versions.ts'

/** This many chats keep what was last heard of them, so that they come back already folded. */
const MOST_CHATS = 20

export class ChatVersions {
  /** The log has arrived, or cannot be had. Until then, a patch that fails may only be missing its card. */
  hasLog = false

  private readonly logged = new Map<string, Fence>()
  private readonly shown = new Map<string, Fence>()
  /** The places that are in the page. `shown` outlasts them while the whole chat is away. */
  private readonly mounted = new Set<string>()
  private readonly listeners = new Set<() => void>()
  private newest = { turn: 0, repairs: [] as readonly Place[] }
  private outcomes: readonly Outcome[] = []
  private byPlace = new Map<string, Outcome>()
  private byOrigin = new Map<string, Version>()
  private stopWatching?: () => void

  constructor(
    private readonly call: Call,
    private readonly chat: string,
  ) {}

  get isWatched(): boolean {
    return this.listeners.size > 0
  }

  outcomeAt(place: Place): Outcome | undefined {
    return this.byPlace.get(keyOf(place))
  }

  /** The version that has replaced this one, through any number of others. Else the version itself. */
  currentOf(version: Version): Version {
    return (version.phase !== 'unfinished' && this.byOrigin.get(keyOf(version.origin))) || version
  }

  /** The log is watched while anything listens. */
  readonly subscribe = (listener: () => void): (() => void) => {
    if (!this.isWatched) this.watchLog()
    this.listeners.add(listener)
    return () => {
      this.listeners.delete(listener)
      if (!this.isWatched) this.stopWatching?.()
    }
  }

  /** A reply on screen has this fence. */
  show(fence: Fence): void {
    const key = keyOf(fence.place)
    if (this.logged.has(key)) return
    this.shown.set(key, fence.place.turn === this.newest.turn ? { ...fence, repairs: this.newest.repairs } : fence)
    this.resolve()
  }

  /** Call while the place is in the page. Returns the way to say that it has left. */
  mount(place: Place): () => void {
    this.mounted.add(keyOf(place))
    return () => {
      this.mounted.delete(keyOf(place))
      setTimeout(() => this.dropVanished())
    }
  }

  /** A reply can vanish before it is logged, as when the host retries a request. Its patch must not keep the card. */
  private dropVanished(): void {
    const vanished = this.isWatched ? [...this.shown.keys()].filter(key => !this.mounted.has(key)) : []
    for (const key of vanished) this.shown.delete(key)
    if (vanished.length > 0) this.resolve()
  }

  private watchLog(): void {
    const heard = (): void => {
      this.hasLog = true
      this.dropVanished()
      this.resolve()
    }
    this.stopWatching = keepWatching(
      this.call,
      WatchFences,
      { chat: this.chat },
      {
        onPiece: ({ fences, newest }) => {
          this.newest = newest
          for (const fence of fences) {
            const key = keyOf(fence.place)
            if (!this.logged.has(key)) this.logged.set(key, fence)
            this.shown.delete(key)
          }
          heard()
        },
        onFailure: heard,
      },
    )
  }

  private resolve(): void {
    const fences = [...this.logged.values(), ...this.shown.values()].sort((a, b) => comparePlaces(a.place, b.place))
    this.outcomes = resolveFences(fences, this.outcomes)
    this.byPlace = new Map(this.outcomes.map(outcome => [keyOf(outcome.fence.place), outcome]))
    this.byOrigin = new Map(currentVersions(this.outcomes).map(version => [keyOf(version.origin), version]))
    for (const listener of Array.from(this.listeners)) listener()
  }
}

/** By connection, so that they go when it does. */
const chatsByCall = new WeakMap<Call, Map<string, ChatVersions>>()

export function versionsOf(call: Call, chat: string): ChatVersions {
  const chats = chatsByCall.get(call) ?? new Map<string, ChatVersions>()
  chatsByCall.set(call, chats)
  if (!chats.has(chat)) {
    for (const [id, old] of chats) if (chats.size >= MOST_CHATS && !old.isWatched) chats.delete(id)
    chats.set(chat, new ChatVersions(call, chat))
  }
  return chats.get(chat)!
}
