// Decodes a five-field cron expression as it is typed, by the rules of crontab(5), and lists its next runs.
import { useState } from 'react'

const PRESETS = {
  'Office hours': '*/15 9-17 * * mon-fri',
  Nightly: '30 2 * * *',
  Quarterly: '0 6 1 */3 *',
  'A trap': '0 0 13 * fri',
}

export default function CronExplainer() {
  const [text, setText] = useState(PRESETS['Office hours'])
  return (
    <section aria-label="Cron explainer" className="grid gap-3 rounded-xl border border-line-2 p-4">
      <label className="grid gap-1">
        <span className="text-xs text-muted">Cron expression</span>
        <input
          value={text}
          onChange={event => setText(event.target.value)}
          spellCheck={false}
          className="h-10 w-full rounded-lg border border-line-2 px-3 font-mono text-base"
        />
      </label>
      <div className="flex flex-wrap gap-1.5">
        {Object.entries(PRESETS).map(([name, expression]) => (
          <button
            key={name}
            aria-pressed={text === expression}
            onClick={() => setText(expression)}
            className="h-7 rounded-full border border-line-2 px-2.5 text-xs hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          >
            {name}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        <Explanation text={text} />
      </div>
    </section>
  )
}

type Field = { label: string; unit: string; min: number; max: number; names?: string[] }

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')
const FIELDS: Field[] = [
  { label: 'Minute', unit: 'minute', min: 0, max: 59 },
  { label: 'Hour', unit: 'hour', min: 0, max: 23 },
  { label: 'Day', unit: 'day', min: 1, max: 31 },
  { label: 'Month', unit: 'month', min: 1, max: 12, names: MONTHS },
  { label: 'Weekday', unit: 'weekday', min: 0, max: 7, names: DAYS },
]
const MACROS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
])

function valueOf(word: string, { label, min, max, names = [] }: Field) {
  const named = names.findIndex(name => name.slice(0, 3).toLowerCase() === word)
  const value = named >= 0 ? named + min : Number(word)
  if (value >= min && value <= max) return value
  throw new Error(`${label}: “${word}” is not from ${min} to ${max}.`)
}

/** The sorted values that one field allows. */
function expand(text: string, field: Field) {
  const values = new Set<number>()
  for (const item of text.split(',')) {
    const match = /^(?:\*|(\d+|[a-z]+)(?:-(\d+|[a-z]+))?)(?:\/(0*[1-9]\d*))?$/.exec(item)
    if (!match) throw new Error(`${field.label}: “${item}” is not a value, a range or a step.`)
    const [, from, to, step] = match
    const first = from ? valueOf(from, field) : field.min
    let last = to ? valueOf(to, field) : from && !step ? first : field.max
    // Sunday is both 0 and 7.
    if (field.names === DAYS && last === 0 && first > 0) last = 7
    if (last < first) throw new Error(`${field.label}: the range “${item}” runs backwards.`)
    for (let value = first; value <= last; value += Number(step ?? 1)) values.add(field.names === DAYS ? value % 7 : value)
  }
  return [...values].sort((a, b) => a - b)
}

function parse(text: string) {
  const plain = text.trim().toLowerCase()
  const words = (MACROS.get(plain) ?? plain).split(/\s+/).filter(Boolean)
  if (words.length !== 5) throw new Error(`Cron takes five fields, and this has ${words.length}.`)
  const values = FIELDS.map((field, index) => expand(words[index], field))
  // When neither day field starts with a star, cron runs on days that match either one.
  return { words, values, either: !words[2].startsWith('*') && !words[4].startsWith('*') }
}

function describe(values: number[], { unit, min, max, names }: Field) {
  if (values.length === (names?.length ?? max - min + 1)) return `every ${unit}`
  const show = (value: number) => names?.[value - min] ?? String(value)
  const [first, last] = [values[0], values[values.length - 1]]
  const step = values[1] - first
  const even = values.length > 2 && values.every((value, index) => value === first + index * step)
  if (even && step === 1) return `${show(first)} to ${show(last)}`
  if (even && values.length > 6) return `${show(first)} to ${show(last)}, in steps of ${step}`
  return new Intl.ListFormat('en-GB').format(values.map(show))
}

/** The calendar's pattern of dates and weekdays repeats within 40 years, so a date not found by then never comes. */
function nextRuns({ values: [minutes, hours, days, months, weekdays], either }: ReturnType<typeof parse>, count: number) {
  const now = new Date()
  const runs: Date[] = []
  for (let ahead = 0; ahead < 40 * 366 && runs.length < count; ahead++) {
    const day = new Date(now.getFullYear(), now.getMonth(), now.getDate() + ahead)
    const matches = [days.includes(day.getDate()), weekdays.includes(day.getDay())]
    if (!months.includes(day.getMonth() + 1) || !(either ? matches.some(Boolean) : matches.every(Boolean))) continue
    for (const hour of hours) {
      const times = minutes.map(minute => new Date(day.getFullYear(), day.getMonth(), day.getDate(), hour, minute))
      runs.push(...times.filter(time => time > now && time.getHours() === hour))
    }
  }
  return runs.slice(0, count)
}

function Explanation({ text }: { text: string }) {
  let cron
  try {
    cron = parse(text)
  } catch (error) {
    return <p className="rounded-lg bg-warn-soft px-3 py-2 text-warn-ink">{(error as Error).message}</p>
  }
  return (
    <div className="grid gap-3 border-t border-line-2 pt-3 @[34rem]:grid-cols-[3fr_2fr] @[34rem]:gap-x-6">
      <dl className="grid content-start gap-1">
        {FIELDS.map((field, index) => (
          <div key={field.label} className="grid grid-cols-[4rem_4.5rem_minmax(0,1fr)] items-baseline gap-2">
            <dt className="text-xs text-muted">{field.label}</dt>
            <dd className="break-all font-mono text-xs text-accent-ink">{cron.words[index]}</dd>
            <dd>{describe(cron.values[index], field)}</dd>
          </div>
        ))}
      </dl>
      <NextRuns runs={nextRuns(cron, 4)} />
      {cron.either && (
        <p className="rounded-lg bg-warn-soft px-3 py-2 text-warn-ink @[34rem]:col-span-2">
          Both Day and Weekday are set, so this runs when either one matches, not only when both do.
        </p>
      )}
    </div>
  )
}

function NextRuns({ runs }: { runs: Date[] }) {
  return (
    <div className="rounded-lg bg-sunken px-3 py-2">
      <p className="text-xs text-muted">Next runs, in your time zone</p>
      {runs.length === 0 && <p>Never: there is no such date.</p>}
      <ol className="mt-1 tabular-nums">
        {runs.map(run => (
          <li key={run.getTime()} className="flex justify-between gap-3">
            <span>{run.toDateString()}</span> <span className="font-medium">{run.toTimeString().slice(0, 5)}</span>
          </li>
        ))}
      </ol>
    </div>
  )
}
