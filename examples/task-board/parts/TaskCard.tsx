// One task. Everything that dragging does, a button does too.
import { sendMessage } from '$dsh/chat'
import { useEffect, useRef } from 'react'
import { COLUMNS, FILE, type Status, type Task } from '../tasks'
import { BUTTON, FIELD, PRIMARY } from './looks'

interface Props {
  task: Task
  editing: boolean
  /** It should take the focus, having lost it by a move to another column or by closing its form. */
  focused: boolean
  onFocused: () => void
  onEdit: () => void
  onCancel: () => void
  onRename: (title: string) => void
  onMove: (status: Status) => void
  onDelete: () => void
}

const handOver = ({ id, title }: Task) =>
  sendMessage(
    `Please work on task ${JSON.stringify(id)} in ${FILE}: ${title}\nSet its status to "doing" now, and to "done" when you finish.`,
  )

function TaskForm({ task, onRename, onCancel, onDelete }: Props) {
  return (
    <form
      className="flex flex-wrap gap-1.5"
      onKeyDown={event => event.key === 'Escape' && onCancel()}
      onSubmit={event => {
        event.preventDefault()
        onRename(String(new FormData(event.currentTarget).get('title')).trim())
      }}
    >
      <input
        name="title"
        aria-label="Title"
        required
        pattern=".*\S.*"
        autoFocus
        defaultValue={task.title}
        className={`${FIELD} w-full`}
      />
      <button className={PRIMARY}>Save</button>
      <button type="button" onClick={onCancel} className={BUTTON}>
        Cancel
      </button>
      <button type="button" onClick={onDelete} className={`${BUTTON} ms-auto`}>
        Delete
      </button>
    </form>
  )
}

export function TaskCard(props: Props) {
  const { task, editing, focused, onFocused, onEdit, onMove } = props
  const edit = useRef<HTMLButtonElement>(null)
  const at = COLUMNS.findIndex(({ status }) => status === task.status)

  useEffect(() => {
    if (!focused) return
    edit.current?.focus()
    onFocused()
  }, [focused, onFocused])

  return (
    <li
      draggable={!editing}
      onDragStart={event => event.dataTransfer.setData('text/plain', String(task.id))}
      className="flex flex-col gap-2 rounded-lg border border-line-2 bg-layer p-2.5"
    >
      <p className="wrap-anywhere">{task.title}</p>
      {editing ? (
        <TaskForm {...props} />
      ) : (
        <div className="flex flex-wrap gap-1.5">
          <button ref={edit} aria-label={`Edit: ${task.title}`} onClick={onEdit} className={BUTTON}>
            Edit
          </button>
          {COLUMNS.map(
            ({ status, title }, index) =>
              Math.abs(index - at) === 1 && (
                <button
                  key={status}
                  aria-label={`Move to ${title}: ${task.title}`}
                  onClick={() => onMove(status)}
                  className={BUTTON}
                >
                  {index < at ? `← ${title}` : `${title} →`}
                </button>
              ),
          )}
          {task.status !== 'done' && (
            <button aria-label={`Hand to model: ${task.title}`} onClick={() => handOver(task)} className={BUTTON}>
              Hand to model
            </button>
          )}
        </div>
      )}
    </li>
  )
}
