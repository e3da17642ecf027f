// The taught cards that use no capability.

export const FIRST_CARD = `
import { useState } from "react"

export default function SplitBill() {
  const [bill, setBill] = useState("84")
  const [people, setPeople] = useState(3)
  return (
    <div className="grid gap-3 rounded-xl border border-line-2 p-4 @[30rem]:grid-cols-2">
      <label className="grid gap-1">
        <span className="text-muted">Bill</span>
        <input inputMode="decimal" value={bill} onChange={e => setBill(e.target.value)} className="h-8 w-full rounded-lg border border-line-2 px-2" />
      </label>
      <label className="grid gap-1">
        <span className="text-muted">People: {people}</span>
        <input type="range" min={1} max={12} value={people} onChange={e => setPeople(e.target.valueAsNumber)} className="h-8 w-full" />
      </label>
      <Share bill={Number(bill)} people={people} />
    </div>
  )
}

function Share({ bill, people }) {
  return <p aria-live="polite" className="text-xl font-medium tabular-nums">{bill > 0 ? (bill / people).toFixed(2) + " each" : "Enter the bill"}</p>
}`

export const CHART = `
import { useState } from "react"
import { CartesianGrid, Line, LineChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts"

export default function Growth() {
  const [rate, setRate] = useState(5)
  const data = Array.from({ length: 31 }, (_, year) => ({ year, value: Math.round(1000 * (1 + rate / 100) ** year) }))
  return (
    <div className="grid gap-3 rounded-xl border border-line-2 p-4">
      <label className="grid gap-1">
        <span aria-live="polite">At {rate}% a year, 1000 becomes {data[30].value} in 30 years</span>
        <input type="range" min={0} max={12} value={rate} onChange={e => setRate(e.target.valueAsNumber)} className="w-full" />
      </label>
      <div className="h-48 min-w-0 text-xs">
        <ResponsiveContainer>
          <LineChart data={data}>
            <CartesianGrid vertical={false} stroke="var(--color-line-2)" />
            <XAxis dataKey="year" stroke="var(--color-muted)" />
            <YAxis width={44} stroke="var(--color-muted)" />
            <Tooltip contentStyle={{ background: "var(--color-layer-2)", borderColor: "var(--color-line-2)" }} />
            <Line dataKey="value" stroke="var(--color-chart-1)" dot={false} isAnimationActive={false} />
          </LineChart>
        </ResponsiveContainer>
      </div>
    </div>
  )
}`

export const STEPPER = `
import { useState } from "react"
import { Button } from "@/components/ui/button"

const STEPS = ["The client sends SYN", "The server answers SYN-ACK", "The client sends ACK"]

export default function Handshake() {
  const [at, setAt] = useState(0)
  return (
    <div className="grid gap-3 rounded-xl border border-line-2 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <Button variant="outline" disabled={at === 0} onClick={() => setAt(at - 1)}>Back</Button>
        <Button onClick={() => setAt((at + 1) % STEPS.length)}>{at === STEPS.length - 1 ? "Start again" : "Next"}</Button>
        <span aria-live="polite" className="text-muted">Step {at + 1} of {STEPS.length}</span>
      </div>
      <ol>
        {STEPS.map((step, index) => (
          <li key={step} aria-current={index === at ? "step" : undefined} className={"rounded-lg px-3 py-1 transition-colors motion-reduce:transition-none " + (index === at ? "bg-accent-soft text-accent-ink" : "text-muted")}>{step}</li>
        ))}
      </ol>
    </div>
  )
}`

export const COMPARISON = `
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/components/ui/tabs"

const FORMATS = ["PNG", "JPEG", "SVG"]
const ASPECTS = { "Best for": ["Screenshots", "Photos", "Icons"], Transparency: ["Yes", "No", "Yes"] }

export default function Formats() {
  return (
    <Tabs defaultValue="Best for" className="rounded-xl border border-line-2 p-4">
      <TabsList>{Object.keys(ASPECTS).map(name => <TabsTrigger key={name} value={name}>{name}</TabsTrigger>)}</TabsList>
      {Object.entries(ASPECTS).map(([name, values]) => (
        <TabsContent key={name} value={name}>
          <dl className="grid gap-2 @[30rem]:grid-cols-3">
            {FORMATS.map((format, index) => (
              <div key={format}><dt className="text-muted">{format}</dt><dd className="font-medium">{values[index]}</dd></div>
            ))}
          </dl>
        </TabsContent>
      ))}
    </Tabs>
  )
}`

/** A canvas of two files, by their keys in `CardSource.files`. */
export const CANVAS: Readonly<Record<string, string>> = {
  'words.ui4a.tsx': `
import { useState } from "react"
import { Button } from "@/components/ui/button"
import { WORDS } from "./words/list"

export default function Words() {
  const [at, setAt] = useState(0)
  return (
    <main className="grid h-full place-content-center gap-4 p-4 text-center">
      <p aria-live="polite" className="text-2xl">{WORDS[at % WORDS.length]}</p>
      <Button onClick={() => setAt(at + 1)}>Next word</Button>
    </main>
  )
}`,
  'words/list.ts': 'export const WORDS = ["la mer", "le ciel", "la terre"]',
}
