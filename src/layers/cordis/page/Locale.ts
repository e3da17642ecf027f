// Locale, from the host's `locale` service.
import * as Layer from 'effect/Layer'
import { Locale } from '../../../services/page/Locale.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'

interface Host {
  readonly locale: { getSnapshot(): { readonly active: string }; subscribe(listener: () => void): () => void }
}

export const layer: HostLayer = optional(Locale, ['locale'], ({ locale }: CordisContext<Host>) =>
  Layer.succeed(Locale, {
    get: () => (locale.getSnapshot().active.startsWith('zh') ? 'zh' : 'en'),
    subscribe: listener => locale.subscribe(listener),
  }),
)
