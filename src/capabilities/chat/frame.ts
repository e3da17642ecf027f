// $dsh/chat, as a card imports it.
import type * as Declared from '$dsh/chat'
import { stubs } from '../stubs.ts'
import type { chat } from './index.ts'

const { call } = stubs<typeof chat>('chat')

/** Plain JSON would turn a selection held in a Set into `{}`, and throw on a query's BigInt. */
function keepCollections(_key: string, value: unknown): unknown {
  if (value instanceof Set) return [...value]
  if (value instanceof Map) return Object.fromEntries(value)
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
  return value
}

/** Empty for a value that has no JSON. The page refuses that, and tells the reader. */
function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, keepCollections) ?? ''
  } catch {
    return ''
  }
}

export const sendMessage: typeof Declared.sendMessage = (text, options) =>
  call('sendMessage', { text: String(text ?? ''), ...(options?.data !== undefined && { data: toJson(options.data) }) }).then(
    () => true,
    () => false,
  )

export const submit: typeof Declared.submit = value =>
  call('submit', { json: toJson(value ?? null) }).then(
    () => true,
    // The reader cannot mend this one. As a fault of the form, it goes back to the model.
    (error: { code?: string }) => (error.code === 'INVALID_ARGUMENT' ? Promise.reject(error) : false),
  )
