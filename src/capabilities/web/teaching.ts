// What the model is taught of $dsh/web, and its type declarations.
import type { Teaching } from '../define.ts'

export const teaching: Teaching = {
  summary: '`search(query)` searches the web.',
  advice: () =>
    '`search(query, { maxResults?, signal? })` gives `{ content?, sources: [{ url, title?, snippet?, publishedAt? }] }`. Search on submit, never on each key.',
  example: `
import { useActionState } from "react"
import { search } from "$dsh/web"
import { Button } from "@/components/ui/button"
import { Input } from "@/components/ui/input"

export default function Lookup() {
  const find = (_, form) => search(form.get("query"), { maxResults: 5 }).catch(error => ({ sources: [], error: error.message }))
  const [found, submit, busy] = useActionState(find, { sources: [] })
  return (
    <form action={submit} className="grid gap-2 rounded-xl border border-line-2 p-4">
      <div className="flex gap-2">
        <Input name="query" aria-label="Search the web" required />
        <Button type="submit" disabled={busy}>Search</Button>
      </div>
      <p aria-live="polite" className="text-muted">{busy ? "Searching…" : found.error}</p>
      {found.sources.map(source => <a key={source.url} href={source.url} className="text-accent-ink underline">{source.title ?? source.url}</a>)}
    </form>
  )
}`,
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
