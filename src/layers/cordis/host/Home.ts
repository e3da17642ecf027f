// Home, under the dsh home that the host itself resolved.
import * as Layer from 'effect/Layer'
import { Home } from '../../../services/host/Home.ts'
import { type HostLayer, optional } from '../optional.ts'

interface Injected {
  dshHomePath(...segments: string[]): string
}

/** `name` is the plugin's folder in the dsh home. */
export const layer = (name: string): HostLayer =>
  optional(Home, ['dshHomePath'], (ctx: Injected) => Layer.succeed(Home, { folder: ctx.dshHomePath(name) }))
