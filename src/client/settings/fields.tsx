// The row of a setting, and the text field that several rows use.
import { type ReactNode, useEffect, useId, useRef, useState } from 'react'

/** Ties a control to its row's name and notes. */
export interface Labelled {
  readonly id: string
  readonly 'aria-describedby': string
}

export type Control = (labelled: Labelled) => ReactNode
export type RowWords = readonly [name: string, hint: string]

interface RowProps {
  readonly words: RowWords
  readonly notes: ReactNode
  readonly control: Control
}

export function Row({ words: [name, hint], notes, control }: RowProps): ReactNode {
  const id = useId()
  return (
    <div className="lui-setting lui-row">
      <div className="lui-grow">
        <label htmlFor={id}>{name}</label>
        <div id={`${id}-notes`} className="lui-quiet">
          {hint}
          {notes}
        </div>
      </div>
      {control({ id, 'aria-describedby': `${id}-notes` })}
    </div>
  )
}

interface TextFieldProps<Value> extends Labelled {
  readonly text: string
  /** Undefined for text that is no value. It then stays in the field, with `expected` beside it. */
  readonly parse: (text: string) => Value | undefined
  readonly expected: string
  readonly onValue: (value: Value) => void
}

/** Saves on Enter and on leaving the field, also when Escape closes the dialog and no blur comes. */
export function TextField<Value>({ text, parse, expected, onValue, ...input }: TextFieldProps<Value>): ReactNode {
  const [draft, setDraft] = useState<{ readonly text: string; readonly invalid?: boolean }>()
  function commit(): void {
    if (!draft) return
    const value = parse(draft.text.trim())
    setDraft(value === undefined ? { ...draft, invalid: true } : undefined)
    if (value !== undefined) onValue(value)
  }
  const latestCommit = useRef(commit)
  useEffect(() => void (latestCommit.current = commit))
  useEffect(() => () => latestCommit.current(), [])
  return (
    <>
      <input
        {...input}
        value={draft?.text ?? text}
        aria-invalid={draft?.invalid}
        spellCheck={false}
        onChange={event => setDraft({ text: event.target.value })}
        onBlur={commit}
        onKeyDown={event => ['Enter', 'Escape'].includes(event.key) && !event.nativeEvent.isComposing && commit()}
      />
      {draft?.invalid && <p role="alert">{expected}</p>}
    </>
  )
}
