// The card host: all the cards of one page, and what they share. Plain DOM, so the chat, an export and the command all use it.
import { ReadAsset } from '../../contract/calls/assets.ts'
import { WatchSettings } from '../../contract/calls/settings.ts'
import { DEFAULT_SETTINGS, type SettingsValues } from '../../contract/settings.ts'
import { createStore } from '../../utils/store.ts'
import { startEngine } from '../worker/client.ts'
import { createPackages } from '../packages.ts'
import { keepWatching } from '../transport/keepWatching.ts'
import { requireRecentBrowser } from './browser.ts'
import { Card } from './card.ts'
import { createHeights } from './heights.ts'
import { createParking } from './parking.ts'
import { watchOffers } from './offers.ts'
import { createPool } from './pool.ts'
import { shareLinks } from './stateLinks.ts'
import type { CardSpec, Shared, Surroundings, Toolkit } from './types.ts'
import { createWatchdog } from './watchdog.ts'

/** Past this many cards, the oldest of those with neither a place nor a frame are forgotten. */
const MOST_CARDS = 300

export interface CardHost {
  /** The card with that id, made if it is new. It loads nothing until it is attached. */
  readonly card: (spec: CardSpec) => Card
  /** All that it keeps. The one that was asked for last is at the end. */
  readonly cards: () => readonly Card[]
  /** A twin of a card, or of a new one, that has its `own` of some of what cards share. */
  readonly twinOf: (card: Card | CardSpec, own: Partial<Shared>) => Card
}

async function loadToolkit({ call, language }: Surroundings, until: AbortSignal): Promise<Toolkit> {
  requireRecentBrowser(language.get())
  const settings = createStore(DEFAULT_SETTINGS)
  const failed = new AbortController()
  const signal = AbortSignal.any([until, failed.signal])
  const read = (name: 'frame' | 'engine'): Promise<string> => call(ReadAsset, { name }, { signal })
  // Without the settings, cards run with the defaults, which allow no network.
  const watched = new Promise<unknown>(resolve => {
    const onPiece = (values: SettingsValues): void => resolve(settings.set(values))
    signal.addEventListener('abort', keepWatching(call, WatchSettings, {}, { onPiece, onFailure: resolve }))
  })
  try {
    const [runtime, engine] = await Promise.all([
      read('frame'),
      read('engine').then(script => startEngine(script, signal)),
      watched,
    ])
    return { runtime, engine, settings }
  } catch (error) {
    failed.abort()
    throw error
  }
}

/** Frames, the worker, watches and timers all end when `until` aborts. */
export function createCardHost(surroundings: Surroundings, until: AbortSignal): CardHost {
  const cards = new Map<string, Card>()
  const pool = createPool(until)
  let toolkit: Promise<Toolkit> | undefined

  const shared: Shared = {
    ...surroundings,
    offers: watchOffers(surroundings.call, until),
    packages: createPackages(surroundings.call),
    state: shareLinks(surroundings.call, until, surroundings),
    watchdog: createWatchdog(pool.rebuild),
    heights: createHeights(until),
    parking: createParking(until),
    toolkit: () =>
      (toolkit ??= loadToolkit(surroundings, until).catch((error: unknown) => {
        toolkit = undefined
        throw error
      })),
  }

  /** Later, because a card is made in a render and attached only when that commits. */
  function forgetOldest(): void {
    for (const [id, card] of cards) if (cards.size > MOST_CARDS && card.isDormant) cards.delete(id)
  }

  return {
    cards: () => [...cards.values()],
    twinOf: (card, own) => (card instanceof Card ? card : new Card(card, shared, pool)).twin(own),
    card(spec) {
      const card = cards.get(spec.id) ?? new Card(spec, shared, pool)
      cards.delete(spec.id)
      cards.set(spec.id, card)
      if (cards.size > MOST_CARDS) queueMicrotask(forgetOldest)
      return card
    },
  }
}
