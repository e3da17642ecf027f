// The host's web search.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import type { Failure } from '../../contract/errors.ts'

export interface Query {
  readonly query: string
  readonly maxResults?: number
  /** The chat that it is made for, whose sign-in it may use. */
  readonly chat?: string
}

export interface SearchResult {
  readonly content?: string
  readonly sources: readonly {
    readonly url: string
    readonly title?: string
    readonly snippet?: string
    readonly publishedAt?: string
  }[]
  /** There were more sources than `maxResults`. */
  readonly truncated: boolean
}

/** The code is the host's, such as `WEB_PROVIDER_UNAVAILABLE`, and otherwise `WEB_FAILED`. */
export class SearchError extends Data.TaggedError('SearchError')<Failure & { readonly cause?: unknown }> {}

export class WebSearch extends Context.Tag('dsh-live-ui/WebSearch')<
  WebSearch,
  { readonly search: (query: Query) => Effect.Effect<SearchResult, SearchError> }
>() {}
