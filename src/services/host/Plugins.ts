// The other plugins in the host, to which this one can offer a cordis service.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export class Plugins extends Context.Tag('dsh-live-ui/Plugins')<
  Plugins,
  {
    /** They can inject `service` by that name until the Scope closes. */
    readonly provide: (name: string, service: object) => Effect.Effect<void, never, Scope.Scope>
  }
>() {}
