// The browser half's entry, which dsh loads in its page.
import type { CordisContext } from '../layers/cordis/context.ts'
import { mount } from '../layers/cordis/optional.ts'
import { PAGE_LAYERS } from '../layers/cordis/page/all.ts'
import { FEATURES } from './features.ts'

export const name = 'live-ui'

export function apply(ctx: CordisContext): void {
  mount(ctx, PAGE_LAYERS, FEATURES)
}
