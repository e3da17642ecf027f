// Decides which capabilities are on offer: mounted by the host, and allowed by the settings.
import * as Effect from 'effect/Effect'
import type { DshModule, Offer } from '../../contract/offers.ts'
import type { SettingsValues } from '../../contract/settings.ts'
import type { Store } from '../../utils/store.ts'
import { Fs } from '../../services/host/Fs.ts'
import { type AnyTag, Graph } from '../../services/Graph.ts'
import { Home } from '../../services/host/Home.ts'
import { Llm } from '../../services/host/Llm.ts'
import { SandboxPolicy } from '../../services/host/SandboxPolicy.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { Settings } from '../../services/host/Settings.ts'
import { Shell } from '../../services/host/Shell.ts'
import { WebSearch } from '../../services/host/WebSearch.ts'

export const NEEDS = {
  '$dsh/chat': [],
  '$dsh/fs': [SandboxPolicy, Fs],
  '$dsh/exec': [SandboxPolicy, Shell],
  '$dsh/ai': [Sessions, Llm],
  '$dsh/web': [Sessions, WebSearch],
  '$dsh/state': [SandboxPolicy, Home],
} as const satisfies Record<DshModule, readonly AnyTag[]>

/** The setting that turns the module off, if one does. */
export function switchedOffBy(module: DshModule, settings: SettingsValues): keyof SettingsValues | undefined {
  if (module === '$dsh/exec' && settings.exec === 'off') return 'exec'
  if (module === '$dsh/ai' && !settings.ai) return 'ai'
  if (module === '$dsh/web' && !settings.web) return 'web'
  return undefined
}

/** One entry for each `$dsh/*` module, as it stands when `get` is called. Listeners hear only of a real change. */
export const offers: Effect.Effect<Store<readonly Offer[]>, never, Graph | Settings> = Effect.gen(function* () {
  const graph = yield* Graph
  const settings = yield* Settings

  const offerOf = (module: DshModule): Offer => {
    const setting = switchedOffBy(module, settings.get())
    if (setting) return { module, state: 'off', reason: setting }
    const reason = graph.lacking(NEEDS[module])
    return reason ? { module, state: 'missing', reason } : { module, state: 'on' }
  }
  const get = (): Offer[] => (Object.keys(NEEDS) as DshModule[]).map(offerOf)

  const subscribe = (listener: () => void): (() => void) => {
    let seen = JSON.stringify(get())
    const check = (): void => {
      const before = seen
      seen = JSON.stringify(get())
      if (seen !== before) listener()
    }
    const stops = [graph.subscribe(check), settings.subscribe(check)]
    return () => stops.forEach(stop => stop())
  }
  return { get, subscribe }
})
