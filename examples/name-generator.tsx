// Asks the chat's model for names, shows them as they stream in, and remembers the ones that the reader keeps.
import { streamText } from '$dsh/ai'
import { usePersistedState } from '$dsh/state'
import { Star } from 'lucide-react'
import { parse } from 'partial-json'
import { useEffect, useRef, useState } from 'react'

export default function NameGenerator() {
  const [subject, setSubject] = usePersistedState('names.subject', 'A small coffee shop by the sea')
  const [tone, setTone] = usePersistedState('names.tone', 'Warm')
  return (
    <section aria-label="Name generator" className="grid gap-3 rounded-xl border border-line-2 p-4">
      <label className="grid gap-1">
        <span className="text-xs text-muted">What needs a name?</span>
        <input
          value={subject}
          onChange={event => setSubject(event.target.value)}
          className="h-8 w-full rounded-lg border border-line-2 px-2"
        />
      </label>
      <div role="group" aria-label="Tone" className="flex flex-wrap gap-1.5">
        {['Warm', 'Playful', 'Elegant', 'Plain'].map(name => (
          <button
            key={name}
            aria-pressed={name === tone}
            onClick={() => setTone(name)}
            className="h-7 rounded-full border border-line-2 px-2.5 text-xs hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          >
            {name}
          </button>
        ))}
      </div>
      <Suggestions subject={subject.trim()} tone={tone} />
    </section>
  )
}

type Idea = { name: string; why: string }

/** The JSON is unfinished and may sit in a code fence, so any field can be missing. */
function ideasIn(text: string): Idea[] {
  if (!text.includes('[')) return []
  const items: Partial<Idea>[] = parse(text.slice(text.indexOf('[')))
  return items.flatMap(item => (item?.name ? { name: String(item.name), why: String(item.why ?? '') } : []))
}

function Suggestions({ subject, tone }: { subject: string; tone: string }) {
  const [kept, setKept] = usePersistedState<string[]>('names.kept', [])
  const [ideas, setIdeas] = useState<Idea[]>([])
  const [status, setStatus] = useState('')
  const latest = useRef<AbortController>(null)
  useEffect(() => () => latest.current?.abort(), [])

  async function suggest() {
    latest.current?.abort()
    latest.current = new AbortController()
    const { signal } = latest.current
    const prompt = JSON.stringify({ subject, tone, avoid: [...kept, ...ideas.map(idea => idea.name)] })
    const system = 'Suggest four new names. Answer with JSON only: [{"name": "", "why": "at most eight words"}]'
    setStatus('Thinking…')
    try {
      let text = ''
      for await (const piece of streamText({ prompt, system, signal })) {
        text += piece
        setIdeas(ideasIn(text))
      }
      setStatus(ideasIn(text).length > 0 ? 'Star the ones to keep.' : 'The model gave no names. Try again.')
    } catch (error) {
      if (!signal.aborted) setStatus((error as Error).message)
    }
  }

  const toggle = (name: string) => setKept(kept.includes(name) ? kept.filter(other => other !== name) : [...kept, name])
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <button
          disabled={subject === ''}
          onClick={suggest}
          className="h-8 rounded-lg bg-label px-3 text-on-accent disabled:opacity-40"
        >
          {ideas.length > 0 ? 'Suggest more' : 'Suggest names'}
        </button>
        <p aria-live="polite" className="text-muted">
          {status}
        </p>
      </div>
      <ul className="grid gap-2 empty:hidden @[30rem]:grid-cols-2">
        {ideas.map(({ name, why }, index) => (
          <li key={index}>
            <button
              aria-pressed={kept.includes(name)}
              onClick={() => toggle(name)}
              className="flex h-full w-full items-center gap-2 rounded-lg border border-line-2 px-3 py-2 text-left hover:bg-hover"
            >
              <span className="min-w-0 flex-1">
                <span className="block font-medium">{name}</span>
                <span className="block text-xs text-muted">{why}</span>
              </span>
              <Star aria-hidden className={`size-4 shrink-0 ${kept.includes(name) ? 'fill-warn text-warn' : 'text-muted'}`} />
            </button>
          </li>
        ))}
      </ul>
      {kept.length > 0 && (
        <div className="flex flex-wrap items-center gap-1.5 border-t border-line-2 pt-3 text-xs">
          <span className="text-muted">Kept</span>
          {kept.map(name => (
            <button
              key={name}
              aria-label={`Remove ${name}`}
              onClick={() => toggle(name)}
              className="min-h-7 rounded-full bg-sunken px-2.5"
            >
              {name} ×
            </button>
          ))}
        </div>
      )}
    </>
  )
}
