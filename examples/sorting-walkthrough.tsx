// Four sorting algorithms, one comparison or swap at a time.
import { useEffect, useMemo, useState } from 'react'

const IDEAS = {
  Insertion: 'Takes each value in turn, and moves it left until it fits.',
  Bubble: 'Swaps neighbours that are out of order. Each pass carries the largest to the end.',
  Selection: 'Finds the smallest value that is left, and puts it next.',
  Quick: 'Puts all that is smaller than a pivot on its left, then sorts each side.',
}
type Algorithm = keyof typeof IDEAS

export default function SortingWalkthrough() {
  const [algorithm, setAlgorithm] = useState<Algorithm>('Insertion')
  const [values, setValues] = useState([7, 3, 10, 1, 8, 4, 9, 2, 6, 5])
  function shuffle() {
    const left = [...values]
    setValues(values.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1)))
  }
  return (
    <section aria-label="Sorting walk-through" className="grid gap-3 rounded-xl border border-line-2 p-4">
      <div role="group" aria-label="Algorithm" className="flex flex-wrap gap-1.5">
        {(Object.keys(IDEAS) as Algorithm[]).map(name => (
          <button
            key={name}
            aria-pressed={name === algorithm}
            onClick={() => setAlgorithm(name)}
            className="h-7 rounded-full border border-line-2 px-2.5 text-xs hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          >
            {name}
          </button>
        ))}
      </div>
      <p className="text-muted">{IDEAS[algorithm]}</p>
      <Player key={`${algorithm} ${values}`} algorithm={algorithm} values={values} />
      <button onClick={shuffle} className="h-7 justify-self-start text-xs text-accent-ink hover:underline">
        Shuffle the values
      </button>
    </section>
  )
}

type Step = { order: number[]; active: number[]; placed: number[]; note: string; comparisons: number; swaps: number }

/** All that an algorithm may do to the list, by position. Each call becomes a step. */
type Moves = { less(i: number, j: number): boolean; swap(i: number, j: number): void; place(i: number): void }

const SORTS: Record<Algorithm, (count: number, moves: Moves) => void> = {
  Insertion(count, { less, swap }) {
    for (let next = 1; next < count; next++) for (let at = next; at > 0 && less(at, at - 1); at--) swap(at, at - 1)
  },
  Bubble(count, { less, swap, place }) {
    for (let end = count - 1, swapped = true; end > 0 && swapped; end--) {
      swapped = false
      for (let at = 0; at < end; at++) {
        if (!less(at + 1, at)) continue
        swap(at, at + 1)
        swapped = true
      }
      place(end)
    }
  },
  Selection(count, { less, swap, place }) {
    for (let next = 0; next < count - 1; next++) {
      let smallest = next
      for (let at = next + 1; at < count; at++) if (less(at, smallest)) smallest = at
      swap(next, smallest)
      place(next)
    }
  },
  Quick(count, { less, swap, place }) {
    function sort(first: number, last: number) {
      if (first > last) return
      let edge = first
      for (let at = first; at < last; at++) if (less(at, last)) swap(at, edge++)
      swap(edge, last)
      place(edge)
      sort(first, edge - 1)
      sort(edge + 1, last)
    }
    sort(0, count - 1)
  },
}

function record(algorithm: Algorithm, values: number[]) {
  const order = [...values]
  const placed: number[] = []
  const steps: Step[] = []
  const counts = { comparisons: 0, swaps: 0 }
  const add = (note: string, ...active: number[]) =>
    steps.push({ order: [...order], placed: [...placed], active, note, ...counts })
  add('Press Next or Play.')
  SORTS[algorithm](order.length, {
    less(i, j) {
      counts.comparisons++
      add(`Is ${order[i]} less than ${order[j]}? ${order[i] < order[j] ? 'Yes' : 'No'}.`, order[i], order[j])
      return order[i] < order[j]
    },
    swap(i, j) {
      if (i === j) return
      counts.swaps++
      ;[order[i], order[j]] = [order[j], order[i]]
      add(`Swap ${order[j]} and ${order[i]}.`, order[i], order[j])
    },
    place(i) {
      placed.push(order[i])
      add(`${order[i]} is in its final place.`)
    },
  })
  placed.push(...order)
  add(`Sorted: ${order.join(', ')}.`)
  return steps
}

const BUTTON = 'h-8 rounded-lg border border-line-2 px-3 hover:bg-hover disabled:opacity-40'

function Player({ algorithm, values }: { algorithm: Algorithm; values: number[] }) {
  const steps = useMemo(() => record(algorithm, values), [algorithm, values])
  const [at, setAt] = useState(0)
  const [started, setStarted] = useState(false)
  const last = steps.length - 1
  const playing = started && at < last
  const step = steps[at]
  useEffect(() => {
    if (!playing) return
    const timer = setTimeout(() => setAt(at + 1), 450)
    return () => clearTimeout(timer)
  }, [playing, at])
  function go(position: number, play = false) {
    setAt(position)
    setStarted(play)
  }
  return (
    <>
      <Bars values={values} step={step} />
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <p aria-live={playing ? 'off' : 'polite'} className="w-full font-medium @[34rem]:w-auto">
          {step.note}
        </p>
        <p className="text-xs text-muted tabular-nums">
          Comparisons: {step.comparisons} · Swaps: {step.swaps}
        </p>
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <button onClick={() => go(at === last ? 0 : at, !playing)} className="h-8 w-18 rounded-lg bg-label text-on-accent">
          {playing ? 'Pause' : 'Play'}
        </button>
        <button disabled={at === 0} onClick={() => go(at - 1)} className={BUTTON}>
          Back
        </button>
        <button disabled={at === last} onClick={() => go(at + 1)} className={BUTTON}>
          Next
        </button>
        <input
          type="range"
          aria-label="Step"
          max={last}
          value={at}
          onChange={event => go(event.target.valueAsNumber)}
          className="h-8 min-w-40 flex-1"
        />
      </div>
    </>
  )
}

function Bars({ values, step }: { values: number[]; step: Step }) {
  const colour = (value: number) =>
    step.active.includes(value) ? 'bg-chart-2' : step.placed.includes(value) ? 'bg-chart-3' : 'bg-chart-1/45'
  return (
    <div role="img" aria-label={`The order is ${step.order.join(', ')}`} className="relative h-36">
      {values.map(value => (
        <div
          key={value}
          style={{ width: `${100 / values.length}%`, translate: `${step.order.indexOf(value) * 100}%` }}
          className="absolute bottom-0 px-0.5 text-center text-xs text-muted transition-[translate] duration-300 motion-reduce:transition-none"
        >
          <div style={{ height: value * 12 }} className={`mb-1 rounded-md ${colour(value)}`} />
          {value}
        </div>
      ))}
    </div>
  )
}
