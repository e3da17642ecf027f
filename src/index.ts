// The node half's entry, which dsh loads.
import type { CordisContext } from './layers/cordis/context.ts'
import { hostLayers } from './layers/cordis/host/all.ts'
import { mount } from './layers/cordis/optional.ts'
import { FEATURES } from './node/features.ts'

export { Config } from './layers/cordis/host/Config.ts'

export const name = 'live-ui'

export function apply(ctx: CordisContext, config?: unknown): void {
  mount(ctx, hostLayers(config), FEATURES)
}
