// WebSearch over the host's web service.
import * as Layer from 'effect/Layer'
import { type Query, SearchError, type SearchResult, WebSearch } from '../../../services/WebSearch.ts'
import type { CordisContext } from '../context.ts'
import { type HostLayer, optional } from '../optional.ts'
import { hostCall } from './hostCall.ts'

interface Injected {
  readonly web: { search(query: Query, signal: AbortSignal): Promise<SearchResult> }
}

/** A provider logs its request in the chat whose turn it finds on the async stack, and Effect's scheduler mixes stacks. */
function outsideAnyTurn<A>(ctx: CordisContext, work: () => A): A {
  const agents = ctx.get('agents') as { withoutInitiator?(operation: () => A): A } | undefined
  return agents?.withoutInitiator ? agents.withoutInitiator(work) : work()
}

export const layer: HostLayer = optional(WebSearch, ['web'], (ctx: CordisContext<Injected>) =>
  Layer.succeed(WebSearch, {
    search: query =>
      hostCall(
        signal => outsideAnyTurn(ctx, () => ctx.web.search(query, signal)),
        ({ code = 'WEB_FAILED', message, cause }) => new SearchError({ code, message, cause, denied: false }),
      ),
  }),
)
