// Follows the task file, and saves to it only while it still holds what the board shows.
import { useFile, writeFile } from '$dsh/fs'
import { useEffect, useMemo, useRef, useState } from 'react'
import { type Board, FILE, parseBoard, type Task } from './tasks'

function read(text: string, error?: Error & { code?: string }): { board?: Board; problem?: string } {
  try {
    // A missing file is an empty board.
    if (error && error.code !== 'FS_NOT_FOUND') throw error
    return { board: parseBoard(text) }
  } catch (cause) {
    return { problem: `Could not read ${FILE}. ${(cause as Error).message}` }
  }
}

export function useTasks() {
  const { text, loading, error } = useFile(FILE)
  const { board, problem } = useMemo(() => read(text, error), [text, error])
  const [saveProblem, setSaveProblem] = useState('')
  /** Saves take turns, and each builds on the one before, so two quick clicks both count. */
  const queue = useRef<Promise<unknown>>(Promise.resolve())
  const latest = useRef(text)
  useEffect(() => {
    latest.current = text
  }, [text])

  async function write(change: (tasks: Task[]) => Task[]): Promise<boolean> {
    try {
      const expect = latest.current
      const before = parseBoard(expect)
      const next = `${JSON.stringify({ ...before, tasks: change(before.tasks) }, null, 2)}\n`
      await writeFile(FILE, next, { expect })
      if (latest.current === expect) latest.current = next
      setSaveProblem('')
      return true
    } catch (cause) {
      const { code, message } = cause as Error & { code?: string }
      const stale = `${FILE} was changed by someone else. Check the board, then try again.`
      setSaveProblem(`Not saved. ${code === 'FS_CHANGED' ? stale : message}`)
      return false
    }
  }

  /** Says whether the change was saved. */
  function save(change: (tasks: Task[]) => Task[]): Promise<boolean> {
    const saved = queue.current.then(() => write(change))
    queue.current = saved
    return saved
  }

  return { tasks: loading ? undefined : board?.tasks, problem: problem ?? saveProblem, save }
}
