// The node half's entry, which dsh loads.
import type { CordisContext } from './layers/cordis/context.ts'
import * as ToolCalls from './layers/cordis/host/ToolCalls.ts'
import * as Turns from './layers/cordis/host/Turns.ts'
import { mount } from './layers/cordis/optional.ts'
import { FEATURES } from './node/features.ts'

export const name = 'live-ui'

export function apply(ctx: CordisContext): void {
  mount(ctx, [Turns.layer, ToolCalls.layer], FEATURES)
}
