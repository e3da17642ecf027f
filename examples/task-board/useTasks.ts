// Follows the task file, and saves to it only while it still holds what the board shows.
import { readFile, writeFile } from '$dsh/fs'
import { useEffect, useRef, useState } from 'react'
import { FILE, parseBoard, type Task } from './tasks'

const REFRESH_MS = 2000

const read = (): Promise<string | null> =>
  readFile(FILE).catch(error => (error.code === 'FS_NOT_FOUND' ? null : Promise.reject(error)))

export function useTasks(paused: boolean) {
  const [tasks, setTasks] = useState<Task[] | null>(null)
  const [readProblem, setReadProblem] = useState('')
  const [saveProblem, setSaveProblem] = useState('')
  /** The text that the board shows. */
  const shown = useRef<string | null | undefined>(undefined)
  /** Reads and saves take turns, so a slow read cannot undo a newer save. */
  const queue = useRef<Promise<unknown>>(Promise.resolve())

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.current.then(work)
    queue.current = result
    return result
  }

  function show(text: string | null) {
    if (text !== shown.current) setTasks(parseBoard(text).tasks)
    shown.current = text
    setReadProblem('')
  }

  async function refresh() {
    try {
      show(await read())
    } catch (error) {
      setReadProblem(`Could not read ${FILE}. ${(error as Error).message}`)
    }
  }

  useEffect(() => {
    // A form can come back open after a switch of chat, with nothing read yet.
    if (!paused || shown.current === undefined) void inTurn(refresh)
    if (paused) return
    const timer = setInterval(() => document.hidden || inTurn(refresh), REFRESH_MS)
    return () => clearInterval(timer)
  }, [paused])

  /** Says whether the change was saved. */
  const save = (change: (tasks: Task[]) => Task[]): Promise<boolean> =>
    inTurn(async () => {
      try {
        const onDisk = await read()
        if (onDisk !== shown.current) {
          await refresh()
          throw new Error(`${FILE} was changed by someone else. Check the board, then try again.`)
        }
        const board = parseBoard(onDisk)
        const text = `${JSON.stringify({ ...board, tasks: change(board.tasks) }, null, 2)}\n`
        await writeFile(FILE, text)
        show(text)
        setSaveProblem('')
        return true
      } catch (error) {
        setSaveProblem(`Not saved. ${(error as Error).message}`)
        return false
      }
    })

  return { tasks, problem: readProblem || saveProblem, save }
}
