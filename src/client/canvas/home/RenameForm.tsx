// Asks for a canvas's new name, in its row. Enter renames, and Escape leaves it as it is.
import { type FormEvent, type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { nearestCanvasId } from '../../../contract/canvasNames.ts'
import { Button } from '../../ui/controls.tsx'
import { useExplain, useWords } from './words.ts'

interface Props {
  readonly name: string
  readonly rename: (to: string) => Promise<void>
  readonly cancel: () => void
}

export function RenameForm({ name, rename, cancel }: Props): ReactNode {
  const words = useWords()
  const explain = useExplain()
  const problemId = useId()
  const field = useRef<HTMLInputElement>(null)
  const [problem, setProblem] = useState<string>()
  const [isBusy, setBusy] = useState(false)

  useEffect(() => {
    field.current!.focus()
    field.current!.select()
  }, [])

  function submit(event: FormEvent): void {
    event.preventDefault()
    const to = field.current!.value.trim()
    const reason = words.whyNot(to)
    if (reason) return setProblem(reason)
    if (to === name) return cancel()
    if (isBusy) return
    setBusy(true)
    rename(to).catch((error: unknown) => {
      setProblem(explain(error))
      setBusy(false)
    })
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing) return
    // It would also leave full screen.
    event.preventDefault()
    event.stopPropagation()
    cancel()
  }

  return (
    <form className="lui-row lui-home-rename" onSubmit={submit} onKeyDown={onKeyDown}>
      <input
        ref={field}
        className="lui-home-field lui-grow"
        aria-label={words.newName}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && problemId}
        defaultValue={nearestCanvasId(name)}
        autoCapitalize="off"
        spellCheck={false}
        onChange={() => setProblem(undefined)}
      />
      <Button primary type="submit" aria-disabled={isBusy}>
        {words.rename}
      </Button>
      <Button onClick={cancel}>{words.cancel}</Button>
      {problem && (
        <p id={problemId} role="alert">
          {problem}
        </p>
      )}
    </form>
  )
}
