// Decodes a cron expression as it is typed, by the rules of crontab(5).
import { Choice, DataTable } from '$dsh/ui'
import { Input } from '@/components/ui/input'
import { attempt, range, sortBy, uniq } from 'lodash'

const PRESETS = {
  '*/15 9-17 * * mon-fri': 'Office hours',
  '30 2 * * *': 'Nightly',
  '0 6 1 */3 *': 'Quarterly',
  '0 0 13 * fri': 'A trap',
}

export default function CronExplainer() {
  const [text, setText] = useState(Object.keys(PRESETS)[0])
  return (
    <>
      <label>
        Cron expression
        <Input value={text} onChange={e => setText(e.target.value)} spellCheck={false} className="font-mono" />
      </label>
      <Choice options={PRESETS} value={text} onChange={setText} />
      <div aria-live="polite">
        <Explanation text={text.trim().toLowerCase()} />
      </div>
    </>
  )
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')
type Field = [label: string, min: number, max: number, names?: string[]]
const FIELDS: Field[] = [
  ['Minute', 0, 59],
  ['Hour', 0, 23],
  ['Day', 1, 31],
  ['Month', 1, 12, MONTHS],
  ['Weekday', 0, 7, DAYS],
]
const MACROS = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
}

/** The values that one item of a list allows. Sunday is both 0 and 7. */
function expand(item: string, [label, min, max, names = []]: Field) {
  const fail = (why: string) => {
    throw new Error(`${label}: “${item}” ${why}.`)
  }
  function read(word: string) {
    const named = names.findIndex(name => name.slice(0, 3).toLowerCase() === word)
    const value = named < 0 ? Number(word) : named + min
    return value >= min && value <= max ? value : fail(`is not from ${min} to ${max}`)
  }
  const [, from, to, step] =
    /^(?:\*|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d*))?$/.exec(item) ?? fail('is not a value, a range or a step')
  const first = from ? read(from) : min
  let last = to ? read(to) : from && !step ? first : max
  if (names === DAYS && first && !last) last = 7
  if (last < first) fail('runs backwards')
  return range(first, last + 1, Number(step ?? 1)).map(value => (names === DAYS ? value % 7 : value))
}

function describe(values: number[], [label, min, max, names]: Field) {
  if (values.length === (names?.length ?? max - min + 1)) return `every ${label.toLowerCase()}`
  const shown = values.map(value => names?.[value - min] ?? `${value}`)
  const step = values[1] - values[0]
  const isRun = values.length > (step > 1 ? 6 : 2) && values.every((value, i) => value === values[0] + i * step)
  return isRun ? `${shown[0]} to ${shown.at(-1)}${step > 1 ? `, in steps of ${step}` : ''}` : shown.join(', ')
}

/** Dates and weekdays repeat within 40 years, so a date not found by then never comes. */
function nextRuns([minutes, hours, days, months, weekdays]: number[][], either: boolean) {
  const runs = []
  for (let day = new Date(), n = 0; n < 40 * 366 && runs.length < 4; n++, day.setDate(day.getDate() + 1)) {
    const matches = days.includes(day.getDate()) + weekdays.includes(day.getDay())
    if (!months.includes(day.getMonth() + 1) || matches < (either ? 1 : 2)) continue
    for (const hour of hours)
      for (const minute of minutes) {
        const run = new Date(new Date(day).setHours(hour, minute, 0))
        if (run > new Date() && run.getHours() === hour) runs.push(`${run}`.slice(0, 21))
      }
  }
  return runs.length ? runs.slice(0, 4) : ['Never: there is no such date.']
}

function Explanation({ text }: { text: string }) {
  const words = `${MACROS[text] ?? text}`.match(/\S+/g) ?? []
  if (words.length !== 5) return <p className="text-warn-ink">Cron takes five fields, and this has {words.length}.</p>
  const values = attempt(() => FIELDS.map((field, i) => sortBy(uniq(words[i].split(',').flatMap(item => expand(item, field))))))
  if (values instanceof Error) return <p className="text-warn-ink">{values.message}</p>
  const either = words[2][0] !== '*' && words[4][0] !== '*'
  return (
    <>
      <DataTable
        plain
        columns={['Field', 'Text', 'Means']}
        rows={FIELDS.map((field, i) => [field[0], words[i], describe(values[i], field)])}
      />
      {either && <p className="text-warn-ink">Both Day and Weekday are set, so this runs when either one matches.</p>}
      <DataTable plain columns={['Next runs, in your time zone']} rows={nextRuns(values, either).map(run => [run])} />
    </>
  )
}
