// The form for a new task. What was typed stays until it has been saved.
import { usePersistedState } from '$dsh/state'
import { useRef, type FormEvent } from 'react'
import { FIELD, PRIMARY } from './looks'

export function AddTask({ onAdd }: { onAdd: (title: string) => Promise<boolean> }) {
  const [title, setTitle] = usePersistedState('new-task', '')
  const saving = useRef(false)

  async function submit(event: FormEvent) {
    event.preventDefault()
    if (saving.current || title.trim() === '') return
    saving.current = true
    if (await onAdd(title.trim())) setTitle(typed => (typed === title ? '' : typed))
    saving.current = false
  }

  return (
    <form onSubmit={submit} className="flex gap-2">
      <input
        aria-label="New task"
        placeholder="New task"
        value={title}
        onChange={event => setTitle(event.target.value)}
        className={`${FIELD} flex-1`}
      />
      <button className={PRIMARY}>Add</button>
    </form>
  )
}
