// The host's web search.
import * as Context from 'effect/Context'
import * as Data from 'effect/Data'
import type * as Effect from 'effect/Effect'
import { classify, type FailureInput, type ServiceFailure } from '../errors.ts'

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

const CODES = [
  'WEB_PROVIDER_UNAVAILABLE',
  'WEB_PROVIDER_CREDENTIAL_MISSING',
  'WEB_PROVIDER_CONFIGURED_MISSING',
  'WEB_PROVIDER_CONFIGURED_UNAVAILABLE',
  'WEB_PROVIDER_AMBIGUOUS',
  'WEB_PROVIDER_ERROR',
  'WEB_FAILED',
] as const
export type SearchErrorCode = (typeof CODES)[number]

/** The search did not run, or its provider failed. */
export class SearchError extends Data.TaggedError('SearchError')<ServiceFailure<SearchErrorCode>> {
  constructor(failure: FailureInput) {
    super(classify(CODES, failure))
  }
}

export class WebSearch extends Context.Tag('dsh-live-ui/WebSearch')<
  WebSearch,
  { readonly search: (query: Query) => Effect.Effect<SearchResult, SearchError> }
>() {}
