// $dsh/web, as a card imports it.
import type * as Declared from '$dsh/web'
import { stubs } from '../stubs.ts'
import type { web } from './index.ts'

const { call } = stubs<typeof web>('web')

export const search: typeof Declared.search = (query, options) =>
  call('search', { query, maxResults: options?.maxResults }, options)
