// $dsh/web: the host's search provider.
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { LIMITS } from '../../contract/limits.ts'
import { Sessions } from '../../services/host/Sessions.ts'
import { WebSearch } from '../../services/host/WebSearch.ts'
import { checkText } from '../checks.ts'
import { defineCapability, nodeCall } from '../define.ts'
import { declarations, teaching } from './teaching.ts'

const optionalText = Schema.optional(Schema.String)

const search = nodeCall({
  // The query leaves the machine, and may be paid for.
  effect: 'write',
  approval: 'none',
  subject: 'query',
  label: { en: 'Search', zh: '搜索' },
  queue: { name: 'searches', concurrency: LIMITS.concurrentSearches },
  input: Schema.Struct({ query: Schema.String, maxResults: Schema.optional(Schema.Int.pipe(Schema.positive())) }),
  output: Schema.Struct({
    content: optionalText,
    sources: Schema.Array(
      Schema.Struct({ url: Schema.String, title: optionalText, snippet: optionalText, publishedAt: optionalText }),
    ),
    truncated: Schema.Boolean,
  }),
  check: ({ query }) => checkText('The query', query, LIMITS.queryBytes),
  run: ({ query, maxResults }, { chat }) =>
    Effect.gen(function* () {
      yield* (yield* Sessions).get(chat)
      return yield* (yield* WebSearch).search({ query, maxResults, chat })
    }),
})

export const web = defineCapability({
  name: 'web',
  title: { en: 'Search the web', zh: '搜索网页' },
  hint: { en: "With the host's search provider.", zh: '使用宿主的搜索服务。' },
  needs: [Sessions, WebSearch],
  setting: { key: 'web' },
  calls: { search },
  teaching,
  declarations,
})
