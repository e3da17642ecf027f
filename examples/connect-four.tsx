// Connect Four against a computer that looks a few moves ahead.
import { useEffect, useState } from 'react'

// The board is 7 stacks of discs, each from the bottom up. A cell is [column, row].
type Player = 'you' | 'computer'
type Board = Player[][]
const [COLUMNS, ROWS] = [
  [0, 1, 2, 3, 4, 5, 6],
  [5, 4, 3, 2, 1, 0],
]
const LINES = COLUMNS.flatMap(x =>
  ROWS.flatMap(y =>
    [
      [1, 0],
      [0, 1],
      [1, 1],
      [1, -1],
    ].map(([dx, dy]) => [0, 1, 2, 3].map(n => [x + n * dx, y + n * dy])),
  ),
).filter(line => line.every(([x, y]) => x < 7 && y >= 0 && y < 6))
const DISCS = { you: 'bg-chart-1', computer: 'bg-chart-2 inset-ring-4 inset-ring-black/20' }

export default function ConnectFour() {
  const [moves, setMoves] = useState<number[]>([])
  const board: Board = COLUMNS.map(column =>
    moves.flatMap((move, turn) => (move !== column ? [] : turn % 2 ? 'computer' : 'you')),
  )
  const won = LINES.find(line => line.every(([x, y]) => board[x][y] && board[x][y] === board[line[0][0]][line[0][1]]))
  const turn = won || moves.length === 42 ? undefined : moves.length % 2 ? 'computer' : 'you'
  const open = (column: number) => turn === 'you' && board[column].length < 6
  return (
    <section aria-label="Connect Four" className="grid gap-4 rounded-xl border border-line-2 p-4 @[34rem]:grid-cols-[20rem_1fr]">
      <div className="grid w-full max-w-80 grid-cols-7 justify-self-center rounded-xl bg-sunken p-1.5">
        {COLUMNS.map(column => (
          <button
            key={column}
            aria-label={`Column ${column + 1}: ${board[column].join(', ') || 'empty'}`}
            aria-disabled={!open(column)}
            onClick={() => open(column) && setMoves([...moves, column])}
            className="grid gap-1.5 rounded-lg p-1 hover:bg-hover aria-disabled:cursor-default"
          >
            {ROWS.map(row => (
              <span
                key={row}
                className={[
                  'aspect-square rounded-full transition-colors motion-reduce:transition-none',
                  DISCS[board[column][row]] ?? 'border border-line-2 bg-page',
                  won?.some(([x, y]) => x === column && y === row) ? 'outline-2 outline-label outline-solid' : '',
                ].join(' ')}
              />
            ))}
          </button>
        ))}
      </div>
      <Opponent board={board} moves={moves} turn={turn} won={won !== undefined} setMoves={setMoves} />
    </section>
  )
}

const WIN = 100_000

/** How good the board is for `player`: open lines count by how full they are. */
function score(board: Board, player: Player) {
  let total = 0
  for (const line of LINES) {
    let [mine, theirs] = [0, 0]
    for (const [x, y] of line) {
      if (board[x][y] === player) mine++
      else if (board[x][y]) theirs++
    }
    if (theirs === 4) return -WIN
    if (mine === 0 || theirs === 0) total += mine ** 3 - theirs ** 3
  }
  return total
}

/** Negamax with alpha-beta pruning, middle columns first. A sooner win scores higher. */
function search(board: Board, player: Player, depth: number, alpha = -Infinity, beta = Infinity) {
  const now = score(board, player)
  const free = [3, 2, 4, 1, 5, 0, 6].filter(column => board[column].length < 6)
  if (now === -WIN) return { value: now - depth, column: -1 }
  if (depth === 0 || free.length === 0) return { value: now, column: -1 }
  let best = { value: -Infinity, column: -1 }
  for (const column of free) {
    board[column].push(player)
    const value: number = -search(board, player === 'you' ? 'computer' : 'you', depth - 1, -beta, -Math.max(alpha, best.value))
      .value
    board[column].pop()
    if (value > best.value) best = { value, column }
    if (value >= beta) break
  }
  return best
}

const DEPTHS = { Easy: 2, Fair: 4, Hard: 6 }
const BUTTON = 'h-8 rounded-lg border border-line-2 px-3 hover:bg-hover disabled:opacity-40'

type Props = { board: Board; moves: number[]; turn?: Player; won: boolean; setMoves(moves: number[]): void }

function Opponent({ board, moves, turn, won, setMoves }: Props) {
  const [depth, setDepth] = useState(DEPTHS.Fair)
  useEffect(() => {
    if (turn !== 'computer') return
    const timer = setTimeout(() => setMoves([...moves, search(structuredClone(board), turn, depth).column]), 300)
    return () => clearTimeout(timer)
  }, [board, moves, turn, depth, setMoves])

  const youMovedLast = moves.length % 2 === 1
  const ending = !won ? 'A draw.' : youMovedLast ? 'You win!' : 'The computer wins.'
  const lastReply =
    moves.length > 0 && !youMovedLast ? `The computer took column ${moves[moves.length - 1] + 1}.` : 'You are blue. Line up four.'
  return (
    <div className="grid content-start gap-3">
      <div aria-live="polite">
        <p className="text-xl font-medium">{turn === 'you' ? 'Your move' : turn ? 'Thinking…' : ending}</p>
        <p className="text-muted">{lastReply}</p>
      </div>
      <div role="group" aria-label="Level" className="flex flex-wrap gap-1.5">
        {Object.entries(DEPTHS).map(([name, value]) => (
          <button
            key={name}
            aria-pressed={value === depth}
            onClick={() => setDepth(value)}
            className="h-7 rounded-full border border-line-2 px-2.5 text-xs hover:bg-hover aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          >
            {name}
          </button>
        ))}
      </div>
      <div className="flex flex-wrap gap-2">
        <button disabled={moves.length === 0} onClick={() => setMoves(moves.slice(0, youMovedLast ? -1 : -2))} className={BUTTON}>
          Undo
        </button>
        <button disabled={moves.length === 0} onClick={() => setMoves([])} className={BUTTON}>
          New game
        </button>
      </div>
    </div>
  )
}
