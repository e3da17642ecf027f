// The host's model stream, as the two plugins of `dsh-live-ui eval` read and write it.

export interface Request {
  readonly provider: string
  readonly model: string
  readonly sessionId?: string
  /** Only the requests of a chat or a subagent have tools. */
  readonly tools?: readonly unknown[]
  readonly system?: unknown
  readonly messages: readonly { readonly role: string }[]
}

export interface Chunk {
  readonly type: string
  readonly block?: { readonly type: string; readonly text?: string; readonly name?: string; readonly arguments?: string }
  readonly usage?: Readonly<Partial<Record<'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens', number>>>
  readonly reason?: { readonly kind: string; readonly failure?: { readonly message: string } }
}

/** A reply that is given in the model's place. */
export async function* say(text: string): AsyncIterable<object> {
  yield { type: 'block-start', index: 0, blockType: 'text' }
  yield { type: 'text-delta', index: 0, text }
  yield { type: 'block-end', index: 0, block: { type: 'text', text } }
  yield { type: 'finish', reason: { kind: 'stop' } }
}

export const userMessage = (content: readonly object[]): object => ({
  id: crypto.randomUUID(),
  role: 'user',
  content,
  source: { kind: 'user' },
})

export const textsIn = (chunks: readonly Chunk[]): string[] =>
  chunks.flatMap(({ block }) => (block?.type === 'text' ? (block.text ?? '') : []))
