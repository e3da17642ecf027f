// Asks the chat's model for names, shows them as they stream in, and remembers the ones that the reader keeps.
import { streamText } from '$dsh/ai'
import { usePersistedState } from '$dsh/state'
import { Choice } from '$dsh/ui'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import { parse } from 'partial-json'

export default function NameGenerator() {
  const [subject, setSubject] = usePersistedState('names.subject', 'A small coffee shop by the sea')
  const [tone, setTone] = usePersistedState('names.tone', 'Warm')
  return (
    <>
      <label>
        What needs a name?
        <Input value={subject} onChange={e => setSubject(e.target.value)} />
      </label>
      <Choice label="Tone" options={['Warm', 'Playful', 'Elegant', 'Plain']} value={tone} onChange={setTone} />
      <Suggestions subject={subject.trim()} tone={tone} />
    </>
  )
}

const system = 'Suggest four new names. Answer with JSON only: [{"name": "", "why": "at most eight words"}]'

/** As [name, why]. The JSON is unfinished and may sit in a code fence, so any field can be missing. */
const ideasIn = (text: string): string[][] =>
  parse(/\[[^]*/.exec(text)?.[0] ?? '[]').flatMap(idea => (idea?.name ? [[`${idea.name}`, `${idea.why ?? ''}`]] : []))

function Suggestions({ subject, tone }: { subject: string; tone: string }) {
  const [kept, setKept] = usePersistedState<string[]>('names.kept', [])
  const [ideas, setIdeas] = useState<string[][]>([])
  const [status, setStatus] = useState('')
  const latest = useRef<AbortController>(null)
  const names = ideas.map(([name]) => name)

  async function suggest() {
    latest.current?.abort()
    const { signal } = (latest.current = new AbortController())
    const prompt = JSON.stringify({ subject, tone, avoid: [...kept, ...names] })
    setStatus('Thinking…')
    try {
      let text = ''
      for await (const piece of streamText({ prompt, system, signal })) setIdeas(ideasIn((text += piece)))
      setStatus(ideasIn(text).length ? 'Tick the ones to keep.' : 'The model gave no names. Try again.')
    } catch (error) {
      if (!signal.aborted) setStatus(error.message)
    }
  }

  const earlier = kept.filter(name => !names.includes(name)).map(name => [name, 'Kept'])
  return (
    <>
      <p aria-live="polite" className="flex flex-wrap items-center gap-3">
        <Button disabled={!subject} onClick={suggest}>
          Suggest {names.length ? 'more' : 'names'}
        </Button>
        {status}
      </p>
      <Choice multiple options={[...ideas, ...earlier]} value={kept} onChange={setKept} />
    </>
  )
}
