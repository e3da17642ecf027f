// $dsh/ai, as a card imports it.
import type * as Declared from '$dsh/ai'
import { stubs } from '../stubs.ts'
import type { ai } from './index.ts'

const { stream } = stubs<typeof ai>('ai')

export const streamText: typeof Declared.streamText = request => {
  const { prompt, system, signal }: Declared.Request = typeof request === 'string' ? { prompt: request } : { ...request }
  return stream('streamText', { prompt, system }, { signal })
}
