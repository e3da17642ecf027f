// Fakes of Shell, Llm, WebSearch and McpTools. They run nothing: a test scripts the answers, and reads what was asked.
import type * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import type { Llm } from '../../services/host/Llm.ts'
import type { McpTools } from '../../services/host/McpTools.ts'
import type { Shell } from '../../services/host/Shell.ts'
import type { WebSearch } from '../../services/host/WebSearch.ts'

type Method = (...input: never[]) => Effect.Effect<unknown, unknown>

export interface Script<Answer extends Method> {
  /** Set this. Until then a call is a defect, so that a missing script cannot pass for an answer. */
  answer: Answer
  readonly asked: Parameters<Answer>[0][]
  /** How many calls have begun, and neither ended nor been interrupted. */
  running: number
}

/** A service with one method, and the script that it follows. */
function scripted<Name extends string, Answer extends Method>(name: Name): Record<Name, Answer> & Script<Answer> {
  const unscripted: Method = () => Effect.dieMessage(`This test has no answer for ${name}.`)
  const script: Script<Answer> = { answer: unscripted as Answer, asked: [], running: 0 }
  const method = (...input: Parameters<Answer>): Effect.Effect<unknown, unknown> =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        script.asked.push(input[0] as Parameters<Answer>[0])
        script.running++
      }),
      () => script.answer(...input),
      () => Effect.sync(() => script.running--),
    )
  return Object.assign(script, { [name]: method } as unknown as Record<Name, Answer>)
}

/** Its own script is that of `run`, and `spawned` is that of `spawn`. */
export type FakeShell = Context.Tag.Service<Shell> &
  Script<Context.Tag.Service<Shell>['run']> & { readonly spawned: Script<Context.Tag.Service<Shell>['spawn']> }
export type FakeLlm = Context.Tag.Service<Llm> & Script<Context.Tag.Service<Llm>['stream']>
export type FakeWebSearch = Context.Tag.Service<WebSearch> & Script<Context.Tag.Service<WebSearch>['search']>
export type FakeMcpTools = Context.Tag.Service<McpTools> & Script<Context.Tag.Service<McpTools>['call']>

export const fakeMcpTools = (): FakeMcpTools => scripted<'call', FakeMcpTools['call']>('call')
export function fakeShell(): FakeShell {
  const spawned = scripted<'spawn', FakeShell['spawn']>('spawn')
  return Object.assign(scripted<'run', FakeShell['run']>('run'), {
    dialect: () => 'bash' as const,
    spawn: spawned.spawn,
    spawned,
  })
}
export const fakeLlm = (): FakeLlm => scripted<'stream', FakeLlm['stream']>('stream')
export const fakeWebSearch = (): FakeWebSearch => scripted<'search', FakeWebSearch['search']>('search')
