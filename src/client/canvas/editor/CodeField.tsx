// CodeMirror as a controlled field: it shows `text`, and reports what the reader types.
import { isolateHistory } from '@codemirror/commands'
import { setDiagnostics } from '@codemirror/lint'
import { openSearchPanel } from '@codemirror/search'
import { Annotation, Compartment, EditorState, Transaction } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useLayoutEffect, useRef, useState } from 'react'
import type { PlacedFinding } from '../../../contract/calls/editor.ts'
import type { Position } from '../../../contract/source.ts'
import { extensionsFor } from './extensions.ts'
import { changeBetween, diagnosticOf, offsetOf } from './positions.ts'
import { useWords } from './words.ts'

export interface CodeFieldHandle {
  readonly search: () => void
  /** Puts the cursor there, as soon as that file is on show. */
  readonly goTo: (position: Position) => void
}

interface Props {
  readonly handle: Ref<CodeFieldHandle>
  readonly file: string
  /** With LF line endings. */
  readonly text: string
  readonly readOnly: boolean
  /** Undefined while `text` has not been checked. The marks of the last check then move along with the text. */
  readonly findings: readonly PlacedFinding[] | undefined
  readonly onChange: (text: string) => void
  readonly onSave: () => void
}

/** Marks a change that came through `text`, and not from the reader. */
const fromProps = Annotation.define<true>()
const options = new Compartment()

export function CodeField({ handle, file, text, readOnly, findings, onChange, onSave }: Props): ReactNode {
  const words = useWords()
  const holder = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(undefined)
  /** Each file keeps its cursor and its undo history while another is on show. */
  const states = useRef(new Map<string, EditorState>())
  const [target, setTarget] = useState<Position>()
  const notify = useRef(onChange)
  useLayoutEffect(() => void (notify.current = onChange))

  useImperativeHandle(handle, () => ({ search: () => void openSearchPanel(editor.current!), goTo: at => setTarget({ ...at }) }))

  useLayoutEffect(() => {
    const kept = states.current
    const listener = EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some(step => step.docChanged && !step.annotation(fromProps))) notify.current(state.doc.toString())
    })
    const state = kept.get(file) ?? EditorState.create({ extensions: [extensionsFor(file), listener, options.of([])] })
    const view = new EditorView({ parent: holder.current!, state })
    editor.current = view
    return () => {
      kept.set(file, view.state)
      view.destroy()
    }
  }, [file])

  useLayoutEffect(() => {
    const view = editor.current!
    const shown = view.state.doc.toString()
    if (shown === text) return
    // The reader can undo a Discard or a change on disk, but not the loading of the file.
    const annotations = [fromProps.of(true), Transaction.addToHistory.of(shown !== ''), isolateHistory.of('full')]
    view.dispatch({ changes: changeBetween(shown, text), annotations })
  })

  useLayoutEffect(() => {
    const label = EditorView.contentAttributes.of({ 'aria-label': words.sourceOf(file) })
    const now = [label, EditorState.readOnly.of(readOnly), EditorState.phrases.of(words.phrases)]
    editor.current!.dispatch({ effects: options.reconfigure(now) })
  }, [file, readOnly, words])

  useEffect(() => {
    const view = editor.current!
    const own = findings?.filter(finding => finding.file === file)
    if (own)
      view.dispatch(
        setDiagnostics(
          view.state,
          own.map(finding => diagnosticOf(view.state.doc, finding)),
        ),
      )
  }, [file, findings])

  useEffect(() => {
    if (target?.file !== file) return
    const view = editor.current!
    const anchor = offsetOf(view.state.doc, target)
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) })
    view.focus()
  }, [file, target])

  return (
    <div
      ref={holder}
      className="lui-editor"
      onKeyDown={event => {
        if (event.key.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey)) return
        event.preventDefault()
        onSave()
      }}
    />
  )
}
