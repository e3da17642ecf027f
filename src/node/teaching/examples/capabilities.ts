// One taught card for each capability. None imports another capability, which might not be on offer.
import type { DshModule } from '../../../contract/offers.ts'

export const CAPABILITY_CARDS: Record<DshModule, string> = {
  '$dsh/chat': `
import { useState } from "react"
import { sendMessage } from "$dsh/chat"

export default function Ask() {
  const [sent, setSent] = useState("")
  function answer(words) {
    sendMessage(words)
    setSent(words)
  }
  return (
    <div className="grid gap-2">
      {["Make the page load faster", "Make the build finish sooner"].map(words => (
        <button key={words} disabled={sent !== ""} onClick={() => answer(words)} className="rounded-lg border border-line-2 px-3 py-2 text-left hover:bg-hover">{words}</button>
      ))}
      <p aria-live="polite" className="text-muted">{sent ? "Sent: " + sent : "Pick one, or answer in your own words."}</p>
    </div>
  )
}`,

  '$dsh/state': `
import { usePersistedState } from "$dsh/state"

export default function Packing() {
  const [packed, setPacked] = usePersistedState("lisbon-trip.packed", {})
  return (
    <div className="grid gap-1 rounded-xl border border-line-2 p-4">
      {["Passport", "Charger", "Sun cream"].map(item => (
        <label key={item} className="flex min-h-7 items-center gap-2">
          <input type="checkbox" checked={packed[item] === true} onChange={e => setPacked({ ...packed, [item]: e.target.checked })} />
          {item}
        </label>
      ))}
    </div>
  )
}`,

  '$dsh/fs': `
import { useEffect, useState } from "react"
import { readdir } from "$dsh/fs"

export default function Folders() {
  const [path, setPath] = useState(["."])
  const [listing, setListing] = useState({ entries: [], error: "" })
  useEffect(() => {
    let current = true
    readdir(path.join("/")).then(
      entries => current && setListing({ entries, error: "" }),
      error => current && setListing({ entries: [], error: error.message }),
    )
    return () => { current = false }
  }, [path])
  return (
    <div className="grid max-h-72 overflow-auto rounded-xl border border-line-2 p-2">
      <p aria-live="polite" className="px-2 py-1 text-muted">{listing.error || path.join("/") + "/"}</p>
      {path.length > 1 && <button onClick={() => setPath(path.slice(0, -1))} className="px-2 py-1 text-left hover:bg-hover">Up</button>}
      {listing.entries.filter(entry => entry.type === "directory").map(({ name }) => (
        <button key={name} onClick={() => setPath([...path, name])} className="px-2 py-1 text-left hover:bg-hover">{name}</button>
      ))}
    </div>
  )
}`,

  '$dsh/exec': `
import { useEffect, useState } from "react"
import { bash } from "$dsh/exec"

export default function Changes() {
  const [text, setText] = useState("Waiting for git…")
  useEffect(() => {
    const run = new AbortController()
    bash("git status --short", { signal: run.signal }).then(
      result => setText(result.timedOut ? "git took too long." : result.exitCode !== 0 ? result.stderr : result.stdout || "No changes."),
      error => error.name !== "AbortError" && setText(error.denied ? "Not allowed to run git." : error.message),
    )
    return () => run.abort()
  }, [])
  return <pre aria-live="polite" className="whitespace-pre-wrap rounded-xl border border-line-2 p-4 text-xs">{text}</pre>
}`,

  '$dsh/ai': `
import { useRef, useState } from "react"
import { streamText } from "$dsh/ai"
import { parse } from "partial-json"
import { Button } from "@/components/ui/button"

export default function Dinners() {
  const [ideas, setIdeas] = useState([])
  const [status, setStatus] = useState("")
  const latest = useRef(null)
  async function suggest() {
    latest.current?.abort()
    const { signal } = (latest.current = new AbortController())
    setStatus("Thinking…")
    try {
      let text = ""
      for await (const delta of streamText({ prompt: 'Three quick dinners. Only JSON: [{"name":"","why":""}]', signal })) {
        text += delta
        if (text.includes("[")) setIdeas(parse(text.slice(text.indexOf("["))))
      }
      setStatus("")
    } catch (error) {
      if (!signal.aborted) setStatus(error.message)
    }
  }
  return (
    <div className="grid justify-items-start gap-2 rounded-xl border border-line-2 p-4">
      <Button onClick={suggest}>Suggest dinners</Button>
      {ideas.map((idea, index) => <p key={index}>{idea?.name} <span className="text-muted">{idea?.why}</span></p>)}
      <p aria-live="polite" className="text-muted">{status}</p>
    </div>
  )
}`,

  '$dsh/web': `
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
