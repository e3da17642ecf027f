// $dsh/data, as a card imports it.
import type * as Declared from '$dsh/data'
import { planQuery, type QueryOptions } from '../../sql/plan.ts'
import { session } from './frame/session.ts'
import { useQuery as useAnyQuery } from './frame/useQuery.ts'

async function anyQuery(sql: string, options?: QueryOptions & { readonly signal?: AbortSignal }): Promise<unknown[]> {
  // Made here, so that its stack points into the card.
  const error = new Error()
  try {
    return (await session.run(planQuery(sql, options), { signal: options?.signal })).rows
  } catch (cause) {
    if (options?.signal?.aborted)
      throw Object.assign(error, { name: 'AbortError', code: 'ABORTED', message: 'The query was aborted.', denied: false })
    const { code, message, denied, position } = Object(cause)
    throw Object.assign(error, { code, message, denied }, position && { position })
  }
}

export const query = anyQuery as typeof Declared.query
export const useQuery = useAnyQuery as typeof Declared.useQuery
