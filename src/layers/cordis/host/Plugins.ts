// Plugins over cordis's own `provide`.
import * as Layer from 'effect/Layer'
import { Plugins } from '../../../services/host/Plugins.ts'
import { registered } from '../../registered.ts'
import { type HostLayer, optional } from '../optional.ts'

interface Provider {
  provide(name: string, service: object): () => unknown
}

export const layer: HostLayer = optional(Plugins, [], (ctx: Provider) =>
  Layer.succeed(Plugins, { provide: (name, service) => registered(() => ctx.provide(name, service)) }),
)
