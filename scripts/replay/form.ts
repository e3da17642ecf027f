// The replay model's form: it asks with `ask_with_card`, and words its reply from the answer.
import { ASK_TOOL } from '../../src/contract/calls/asking.ts'
import type { Answer } from '../dsh/model.ts'

export const ASKS_FOR_FORM = /\b(forms?|ask me|trip)\b|表单|问我|旅行/i

const FORM = `import { useState } from "react"
import { submit } from "$dsh/chat"

export default function Trip() {
  const [city, setCity] = useState("Lisbon")
  const [nights, setNights] = useState(3)
  const [budget, setBudget] = useState(900)
  const field = "w-full rounded-lg border border-line-2 px-3 py-2"
  return (
    <form className="grid gap-3" onSubmit={event => { event.preventDefault(); submit({ city, nights, budget }) }}>
      <div className="grid gap-3 @[30rem]:grid-cols-3">
        <label className="grid gap-1">City
          <input required className={field} value={city} onChange={event => setCity(event.target.value)} />
        </label>
        <label className="grid gap-1">Nights: {nights}
          <input type="range" min={1} max={14} value={nights} onChange={event => setNights(Number(event.target.value))} />
        </label>
        <label className="grid gap-1">Budget: €{budget}
          <input type="range" min={100} max={5000} step={50} value={budget} onChange={event => setBudget(Number(event.target.value))} />
        </label>
      </div>
      <button className="justify-self-start rounded-lg bg-label px-4 py-2 text-on-accent">Plan it</button>
    </form>
  )
}`

/** `result` is the tool's, once it has one. */
export function askAboutTrip(result: string | undefined): Answer {
  if (result === undefined)
    return { text: 'This turn waits until you answer or skip.', tools: [{ name: ASK_TOOL, args: { source: FORM } }] }
  if (!result.startsWith('{')) return { text: 'The form gave no answer, so there is no trip to plan.' }
  const { city, nights, budget } = JSON.parse(result) as { city: string; nights: number; budget: number }
  return { text: `In ${city}, €${budget} gives you €${Math.round(budget / nights)} a night.` }
}
