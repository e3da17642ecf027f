// Connect Four against a computer that looks a few moves ahead. Player 1 is you, and -1 the computer.
import { Choice, Stat } from '$dsh/ui'
import { Button } from '@/components/ui/button'
import { range, sumBy } from 'lodash'

// A cell is 7 * column + row, from the bottom. The seventh row stays empty, so no line wraps round.
const LINES = range(49)
  .flatMap(from => [1, 6, 7, 8].map(step => range(from, from + 4 * step, step)))
  .filter(line => line.every(cell => cell < 49 && cell % 7 < 6))
const DISCS = { 1: 'bg-chart-1', '-1': 'bg-chart-2 inset-ring-4 inset-ring-black/20', 0: 'border bg-page' }
const ROWS = range(6)

export default function ConnectFour() {
  const [moves, setMoves] = useState<number[]>([])
  const board = Array(49).fill(0)
  moves.forEach((x, turn) => (board[board.indexOf(0, 7 * x)] = turn % 2 ? -1 : 1))
  const won = LINES.find(line => Math.abs(sumBy(line, cell => board[cell])) === 4)
  const isOdd = moves.length % 2
  const ending = won ? (isOdd ? 'You win!' : 'The computer wins.') : moves.length === 42 && 'A draw.'
  const hint = moves.length && !isOdd ? `The computer took column ${moves.at(-1) + 1}.` : 'You are blue. Line up four.'
  const play = (x: number) => setMoves([...moves, x])
  return (
    <>
      <div aria-live="polite">
        <Stat label="Connect Four" value={ending || (isOdd ? 'Thinking…' : 'Your move')} hint={hint} />
      </div>
      <div className="grid max-w-80 grid-cols-7 rounded-xl bg-sunken p-1">
        {range(7).map(x => {
          const discs = ROWS.flatMap(y => ({ 1: 'you', '-1': 'computer' })[board[7 * x + y]] ?? [])
          const isShut = Boolean(ending || isOdd || discs[5])
          return (
            <button
              key={x}
              aria-label={`Column ${x + 1}: ${discs.join(', ') || 'empty'}`}
              aria-disabled={isShut}
              onClick={() => isShut || play(x)}
              className="flex flex-col-reverse gap-2 rounded-lg p-1 hover:bg-hover"
            >
              {ROWS.map(y => (
                <span
                  key={y}
                  className={`aspect-square rounded-full ${DISCS[board[7 * x + y]]} ${won?.includes(7 * x + y) ? 'ring-2' : ''}`}
                />
              ))}
            </button>
          )
        })}
      </div>
      <Opponent board={isOdd && !ending && board} play={play} />
      <p className="flex gap-2">
        <Button variant="outline" disabled={!moves.length} onClick={() => setMoves(moves.slice(0, isOdd - 2))}>
          Undo
        </Button>
        <Button variant="outline" disabled={!moves.length} onClick={() => setMoves([])}>
          New game
        </Button>
      </p>
    </>
  )
}

/** Negamax with alpha-beta pruning. Open lines count by how full they are, and a sooner win scores higher. */
function search(board: number[], player: number, depth: number, alpha = -Infinity, beta = Infinity) {
  let value = 0
  for (const line of LINES) {
    const sum = player * sumBy(line, cell => board[cell])
    if (sum === -4) return { value: -1e5 - depth }
    if (Math.abs(sum) === sumBy(line, cell => board[cell] ** 2)) value += sum ** 3
  }
  let best
  for (const x of depth ? [3, 2, 4, 1, 5, 0, 6] : []) {
    if (board[7 * x + 5]) continue
    const reply = -search(board.with(board.indexOf(0, 7 * x), player), -player, depth - 1, -beta, -alpha).value
    if (!best || reply > best.value) best = { value: reply, x }
    if ((alpha = Math.max(alpha, reply)) >= beta) break
  }
  return best ?? { value }
}

function Opponent({ board, play }: { board: number[] | false; play(x: number): void }) {
  const [depth, setDepth] = useState('4')
  useEffect(() => {
    const timer = board && setTimeout(() => play(search(board, -1, Number(depth)).x), 300)
    return () => clearTimeout(timer)
  })
  return <Choice label="Level" options={{ 2: 'Easy', 4: 'Fair', 6: 'Hard' }} value={depth} onChange={setDepth} />
}
