// The taught cards that use no capability.

export const FIRST_CARD = `
import { NumberField, SliderField, Stat } from "$dsh/ui"

export default function SplitBill() {
  const [bill, setBill] = useState(84)
  const [people, setPeople] = useState(3)
  return <>
    <Stat label="Each pays" value={bill / people} format="USD" />
    <div>
      <NumberField label="Bill" value={bill} onChange={setBill} unit="$" />
      <SliderField label="People" value={people} onChange={setPeople} min={1} max={12} />
    </div>
  </>
}`

export const COMPARISON = `
import { DataTable } from "$dsh/ui"

const ROWS = [["PNG", "Screenshots", "Yes"], ["JPEG", "Photos", "No"], ["SVG", "Icons", "Yes"]]

export default function Formats() {
  return <DataTable plain columns={["Format", "Best for", "Transparent"]} rows={ROWS} />
}`

export const STEPPER = `
import { Diagram, Steps } from "$dsh/ui"

const STEPS = [["S", "The client sends SYN"], ["C", "The server answers SYN-ACK"], ["S", "The client sends ACK"]]

export default function Handshake() {
  return <Steps steps={STEPS}>{([node, text]) => <>
    <p>{text}</p>
    <Diagram source="flowchart LR; C[Client] <--> S[Server]" highlight={node} />
  </>}</Steps>
}`

export const QUIZ = `
import { Choice, Stat, Steps } from "$dsh/ui"

const QUESTIONS = [
  { label: "La mer is…", options: ["the sky", "the sea"], answer: "the sea", explanation: "As in marine." },
  { label: "Le ciel is…", options: ["the sky", "the sea"], answer: "the sky" },
]

export default function Quiz() {
  const [score, setScore] = useState(0)
  return <>
    <Steps steps={QUESTIONS} play={false}>{q => <Choice {...q} onChange={(_, right) => right && setScore(score + 1)} />}</Steps>
    <Stat label="Score" value={score} />
  </>
}`

export const INSTRUMENT = `
const NOTES = { C: 262, E: 330, G: 392 }
let audio

function sound(frequency) {
  audio ??= new AudioContext()
  const tone = new OscillatorNode(audio, { frequency })
  tone.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination)
  tone.start()
  tone.stop(audio.currentTime + 0.3)
}

export default function Chord() {
  const [last, setLast] = useState()
  const play = note => { if (NOTES[note]) { sound(NOTES[note]); setLast(note) } }
  return <div className="grid grid-cols-3 gap-2" onKeyDown={e => play(e.key.toUpperCase())}>
    {Object.keys(NOTES).map(note => <button key={note} aria-pressed={note === last} onClick={() => play(note)} className="h-16 rounded-lg border border-line-2 hover:bg-hover aria-pressed:bg-accent-soft">{note}</button>)}
  </div>
}`

/** A canvas of two files, by their keys in `CardSource.files`. */
export const CANVAS: Readonly<Record<string, string>> = {
  'words.ui4a.tsx': `
import { Steps } from "$dsh/ui"
import { WORDS } from "./words/list"

export default function Words() {
  return <Steps steps={WORDS} className="p-4" />
}`,
  'words/list.ts': 'export const WORDS = ["la mer", "le ciel", "la terre"]',
}
