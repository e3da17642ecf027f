// One status, with its tasks. A task can be dropped on it.
import { Children, useState, type ReactNode } from 'react'

export function Column({
  title,
  onDropTask,
  children,
}: {
  title: string
  onDropTask: (id: string) => void
  children: ReactNode
}) {
  const [over, setOver] = useState(false)
  const count = Children.count(children)
  return (
    <section
      aria-label={title}
      className={`min-w-0 rounded-xl border bg-hover p-2 ${over ? 'border-accent' : 'border-transparent'}`}
      onDragOver={event => {
        event.preventDefault()
        setOver(true)
      }}
      onDragLeave={() => setOver(false)}
      onDrop={event => {
        event.preventDefault()
        setOver(false)
        onDropTask(event.dataTransfer.getData('text/plain'))
      }}
    >
      <h2 className="flex justify-between px-1 pb-2 font-medium">
        {title} <span className="tabular-nums text-muted">{count}</span>
      </h2>
      {count > 0 ? <ul className="flex flex-col gap-2">{children}</ul> : <p className="px-1 pb-1 text-xs text-muted">No tasks</p>}
    </section>
  )
}
