// Fakes of Prompt and Skills, which show what a model would be given.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import type * as Scope from 'effect/Scope'
import { type Prompt, type PromptPart, textOf } from '../../services/host/Prompt.ts'
import type { Skill, Skills } from '../../services/host/Skills.ts'

/** As in the host, a name that is taken is a defect. */
const register = <Entry extends { readonly name: string }>(
  entries: Map<string, Entry>,
  entry: Entry,
): Effect.Effect<void, never, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => {
      if (entries.has(entry.name)) throw new Error(`"${entry.name}" is already registered`)
      entries.set(entry.name, entry)
    }),
    () => Effect.sync(() => entries.delete(entry.name)),
  )

const render = (parts: Map<string, PromptPart>, chat: string | undefined): string =>
  [...parts.values()]
    .sort((first, second) => first.order - second.order)
    .map(part => textOf(part, chat))
    .filter(Boolean)
    .join('\n\n')

export interface FakePrompt extends Context.Tag.Service<Prompt> {
  /** The sections, as a request of that chat would have them now. */
  readonly system: (chat?: string) => string
  readonly snapshot: (chat?: string) => string
}

export function fakePrompt(): FakePrompt {
  const sections = new Map<string, PromptPart>()
  const contexts = new Map<string, PromptPart>()
  return {
    section: part => register(sections, part),
    context: part => register(contexts, part),
    system: chat => render(sections, chat),
    snapshot: chat => render(contexts, chat),
  }
}

export interface FakeSkills extends Context.Tag.Service<Skills> {
  readonly catalogue: ReadonlyMap<string, Skill>
}

export function fakeSkills(): FakeSkills {
  const catalogue = new Map<string, Skill>()
  return { catalogue, register: skill => register(catalogue, skill) }
}
