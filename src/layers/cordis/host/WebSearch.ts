// WebSearch over the host's web service.
import * as Layer from 'effect/Layer'
import { type Query, SearchError, type SearchResult, WebSearch } from '../../../services/host/WebSearch.ts'
import type { CordisContext } from '../context.ts'
import { traced } from '../../traced.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface Injected {
  readonly web: { search(query: Query, signal: AbortSignal): Promise<SearchResult> }
}

interface Agents {
  get(id: string): object | undefined
  withInitiator<A>(agent: object, operation: () => A): A
  withoutInitiator<A>(operation: () => A): A
}

/**
 * A provider takes its account from, and logs its request in, the chat that it finds on the async stack. Effect's scheduler
 * mixes stacks, so that is always set here: to the caller's chat where the host has accounts, and otherwise to none.
 */
function onBehalfOf<A>(ctx: CordisContext, chat: string | undefined, work: () => A): A {
  const agents = ctx.get('agents') as Agents | undefined
  if (!agents?.withoutInitiator) return work()
  const agent = chat !== undefined && ctx.get('deepseekAccount') ? agents.get(chat) : undefined
  return agent ? agents.withInitiator(agent, work) : agents.withoutInitiator(work)
}

export const layer: HostLayer = optional(WebSearch, ['web'], (ctx: CordisContext<Injected>) =>
  Layer.succeed(
    WebSearch,
    traced(WebSearch, {
      search: ({ chat, ...query }) =>
        hostCall(
          signal => onBehalfOf(ctx, chat, () => ctx.web.search(query, signal)),
          ({ code = 'WEB_FAILED', message, cause }) => new SearchError({ code, message, cause, denied: false }),
        ),
    }),
  ),
)
