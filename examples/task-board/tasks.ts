// The file's format: { "tasks": [{ "id": 1, "title": "…", "status": "todo" }] }. Any other field is kept as it is.

export const FILE = 'tasks.json'

export const COLUMNS = [
  { status: 'todo', title: 'To do' },
  { status: 'doing', title: 'Doing' },
  { status: 'done', title: 'Done' },
] as const

export type Status = (typeof COLUMNS)[number]['status']

export interface Task {
  id: number | string
  title: string
  status: Status
}

export interface Board {
  tasks: Task[]
}

/** Throws an error that says what to mend. */
export function parseBoard(text: string): Board {
  if (text.trim() === '') return { tasks: [] }
  const board = JSON.parse(text)
  if (!Array.isArray(board?.tasks)) throw new Error('It needs a list named "tasks".')
  const ids = new Set<string>()
  for (const [index, task] of board.tasks.entries()) {
    const name = `Task ${index + 1}`
    if (!['number', 'string'].includes(typeof task?.id) || ids.has(String(task.id)))
      throw new Error(`${name} needs an "id" of its own.`)
    if (typeof task.title !== 'string') throw new Error(`${name} needs a "title".`)
    if (!COLUMNS.some(({ status }) => status === task.status)) throw new Error(`${name} needs a "status" of todo, doing or done.`)
    ids.add(String(task.id))
  }
  return board
}

export const nextId = (tasks: Task[]): number =>
  Math.max(0, ...tasks.map(({ id }) => Number(id)).filter(Number.isSafeInteger)) + 1
