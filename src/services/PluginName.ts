// The name that the graph and the host layers log under: that of the plugin which mounted them.
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'

export class PluginName extends Context.Reference<PluginName>()('dsh-live-ui/PluginName', {
  defaultValue: () => 'dsh-live-ui',
}) {}

export const warn = (message: string, cause: unknown): Effect.Effect<void> =>
  Effect.flatMap(PluginName, name => Effect.logWarning(`${name}: ${message}`, cause))
