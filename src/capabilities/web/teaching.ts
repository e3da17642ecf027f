// What the model is taught of $dsh/web, and its type declarations.
import type { Teaching } from '../define.ts'

export const teaching: Teaching = {
  summary: '`search(query)` searches the web.',
  advice: () =>
    '`search(query, { maxResults?, signal? })` resolves to `{ content?, sources: [{ url, title?, snippet?, publishedAt? }] }`. Search on submit, never on each key.',
}

export const declarations: string = `
export interface Source {
  url: string
  title?: string
  snippet?: string
  publishedAt?: string
}
export interface Result {
  content?: string
  sources: Source[]
  truncated: boolean
}
export function search(query: string, options?: { maxResults?: number; signal?: AbortSignal }): Promise<Result>`
