// The catalogue of skills that the model can load.
import * as Context from 'effect/Context'
import type * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'

export interface Skill {
  readonly name: string
  readonly description: string
  readonly content: string
}

/** A skill is for the model, not the user, and lasts until the Scope closes. To change one, close that and register it again. */
export class Skills extends Context.Tag('dsh-live-ui/Skills')<
  Skills,
  { readonly register: (skill: Skill) => Effect.Effect<void, never, Scope.Scope> }
>() {}
