// Four sorting algorithms, one comparison or swap at a time.
import { Choice, Steps } from '$dsh/ui'
import { Button } from '@/components/ui/button'
import { shuffle } from 'lodash'

const IDEAS = {
  Insertion: 'Takes each value in turn, and moves it left until it fits.',
  Bubble: 'Swaps neighbours that are out of order. Each pass carries the largest to the end.',
  Selection: 'Finds the smallest value that is left, and puts it next.',
  Quick: 'Puts all that is smaller than a pivot on its left, then sorts each side.',
}

export default function SortingWalkthrough() {
  const [name, setName] = useState('Insertion')
  const [values, setValues] = useState([7, 3, 10, 1, 8, 4, 9, 2, 6, 5])
  return (
    <>
      <Choice label="Algorithm" options={Object.keys(IDEAS)} value={name} onChange={setName} />
      <p>{IDEAS[name]}</p>
      <Player key={name + values} name={name} values={values} />
      <Button variant="outline" onClick={() => setValues(shuffle(values))}>
        Shuffle
      </Button>
    </>
  )
}

// Each call of less, swap or place becomes a step.
const SORTS = {
  Insertion(last, less, swap) {
    for (let next = 1; next <= last; next++) for (let i = next; i > 0 && less(i, i - 1); i--) swap(i, i - 1)
  },
  Bubble(last, less, swap, place) {
    for (let swapped = true; last > 0 && swapped; place(last--)) {
      swapped = false
      for (let i = 0; i < last; i++) if (less(i + 1, i)) swapped = swap(i, i + 1)
    }
  },
  Selection(last, less, swap, place) {
    for (let next = 0; next < last; place(next++)) {
      let least = next
      for (let i = next + 1; i <= last; i++) if (less(i, least)) least = i
      swap(next, least)
    }
  },
  Quick(last, less, swap, place, first = 0) {
    if (first > last) return
    let edge = first
    for (let i = first; i < last; i++) if (less(i, last)) swap(i, edge++)
    swap(edge, last)
    place(edge)
    SORTS.Quick(edge - 1, less, swap, place, first)
    SORTS.Quick(last, less, swap, place, edge + 1)
  },
}

function record(name: string, [...list]: number[]) {
  const steps = []
  let [placed, compared, swaps] = [[], 0, 0]
  const add = (note: string, ...active: number[]) => steps.push({ list: [...list], placed, active, note, compared, swaps })
  function less(i: number, j: number) {
    compared++
    add(`Is ${list[i]} less than ${list[j]}? ${list[i] < list[j] ? 'Yes' : 'No'}.`, i, j)
    return list[i] < list[j]
  }
  function swap(i: number, j: number) {
    if (i === j) return false
    swaps++
    ;[list[i], list[j]] = [list[j], list[i]]
    add(`Swap ${list[j]} and ${list[i]}.`, i, j)
    return true
  }
  add('Press Next or Play.')
  SORTS[name](list.length - 1, less, swap, i => {
    placed = [...placed, list[i]]
    add(`${list[i]} is in its final place.`)
  })
  placed = list
  add(`Sorted: ${list.join(', ')}.`)
  return steps
}

const Player = ({ name, values }: { name: string; values: number[] }) => (
  <Steps steps={record(name, values)} play={450}>
    {({ list, placed, active, note, compared, swaps }) => (
      <>
        <div role="img" aria-label={`The order is ${list}`} className="relative h-36">
          {values.map(value => (
            <div
              key={value}
              style={{ left: `${list.indexOf(value) * 10}%` }}
              className="absolute bottom-0 w-1/10 px-0.5 text-center motion-safe:transition-all"
            >
              <div
                style={{ height: value * 12 }}
                className={`rounded-md ${active.includes(list.indexOf(value)) ? 'bg-chart-2' : placed.includes(value) ? 'bg-chart-3' : 'bg-chart-1/45'}`}
              />
              {value}
            </div>
          ))}
        </div>
        <p className="mt-2 font-medium">{note}</p>
        <p className="text-muted">
          Comparisons: {compared} · Swaps: {swaps}
        </p>
      </>
    )}
  </Steps>
)
