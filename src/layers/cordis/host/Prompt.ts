// Prompt over the host's systemPrompt.
import * as Effect from 'effect/Effect'
import * as Layer from 'effect/Layer'
import type * as Scope from 'effect/Scope'
import { Prompt, type PromptPart, textOf } from '../../../services/host/Prompt.ts'
import { PluginName } from '../../../services/PluginName.ts'
import { registered } from '../../registered.ts'
import { type HostLayer, optional } from '../optional.ts'

type AddPart = (part: { name: string; order: number; text: string }) => () => unknown

interface Injected {
  readonly systemPrompt: {
    variable(name: string, read: (assembly?: { agent?: { session?: { id: string } } }) => string): () => unknown
    readonly section: AddPart
    readonly context: AddPart
  }
}

export const layer: HostLayer = optional(Prompt, ['systemPrompt'], ({ systemPrompt }: Injected) => {
  // A part's own text is a template, in which JSX's `{{` fails the turn. A variable's value is taken as it is.
  const add = (kind: 'section' | 'context', part: PromptPart): Effect.Effect<void, never, Scope.Scope> => {
    const variable = `${kind}_${part.name}`.replace(/[^a-z0-9]/g, character => `_${character.charCodeAt(0)}_`)
    return Effect.flatMap(PluginName, plugin =>
      Effect.zipRight(
        registered(() => systemPrompt.variable(variable, assembly => textOf(part, assembly?.agent?.session?.id, plugin))),
        registered(() => systemPrompt[kind]({ name: part.name, order: part.order, text: `{{${variable}}}` })),
      ),
    )
  }
  return Layer.succeed(Prompt, { section: part => add('section', part), context: part => add('context', part) })
})
