// A task board over a JSON file that the reader and the model both edit.
import { useState } from 'react'
import { AddTask } from './task-board/parts/AddTask'
import { Column } from './task-board/parts/Column'
import { TaskCard } from './task-board/parts/TaskCard'
import { COLUMNS, FILE, nextId, type Status, type Task } from './task-board/tasks'
import { useTasks } from './task-board/useTasks'

export default function TaskBoard() {
  const [editing, setEditing] = useState<Task['id'] | null>(null)
  const [focused, setFocused] = useState<Task['id'] | null>(null)
  const [announcement, setAnnouncement] = useState('')
  const { tasks, problem, save } = useTasks()
  // The task was removed while its form was open.
  if (editing !== null && tasks && !tasks.some(({ id }) => id === editing)) setEditing(null)

  const change = (id: Task['id'], fields: Partial<Task>) =>
    save(list => list.map(task => (task.id === id ? { ...task, ...fields } : task)))

  async function move(task: Task, status: Status) {
    if (task.status === status || !(await change(task.id, { status }))) return
    setFocused(task.id)
    setAnnouncement(`Moved ${task.title} to ${COLUMNS.find(column => column.status === status)?.title}.`)
  }

  async function remove(task: Task) {
    if (!confirm(`Delete “${task.title}”?`) || !(await save(list => list.filter(({ id }) => id !== task.id)))) return
    setEditing(null)
    setAnnouncement(`Deleted ${task.title}.`)
  }

  function closeForm(task: Task) {
    setEditing(null)
    setFocused(task.id)
  }

  return (
    <main className="flex min-h-full flex-col gap-3 p-4 text-sm text-label">
      <header>
        <h1 className="text-lg font-medium">Task board</h1>
        <p className="text-xs text-muted">Kept in {FILE}, which the model can edit too.</p>
      </header>
      {problem && (
        <p role="alert" className="sticky top-2 z-10 rounded-lg border border-danger bg-layer px-3 py-2">
          {problem}
        </p>
      )}
      <p role="status" className="sr-only">
        {announcement}
      </p>
      {!tasks && !problem && <p className="text-muted">Loading…</p>}
      {tasks && (
        <>
          <AddTask onAdd={title => save(list => [...list, { id: nextId(list), title, status: 'todo' }])} />
          <div className="grid flex-1 content-start gap-3 @[40rem]:grid-cols-3 @[40rem]:content-stretch">
            {COLUMNS.map(({ status, title }) => (
              <Column
                key={status}
                title={title}
                onDropTask={id => {
                  const dropped = tasks.find(task => String(task.id) === id)
                  if (dropped) void move(dropped, status)
                }}
              >
                {tasks
                  .filter(task => task.status === status)
                  .map(task => (
                    <TaskCard
                      key={task.id}
                      task={task}
                      editing={editing === task.id}
                      focused={focused === task.id}
                      onFocused={() => setFocused(null)}
                      onEdit={() => setEditing(task.id)}
                      onCancel={() => closeForm(task)}
                      onRename={async text => (await change(task.id, { title: text })) && closeForm(task)}
                      onMove={to => move(task, to)}
                      onDelete={() => remove(task)}
                    />
                  ))}
              </Column>
            ))}
          </div>
        </>
      )}
    </main>
  )
}
