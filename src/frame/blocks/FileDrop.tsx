// A place to drop files, which also opens the file picker. Files stay in the browser.
import type * as Ui from '$dsh/ui'
import { useState, type DragEvent } from 'react'
import { css, TRANSITION } from '../kit/shared/css.ts'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { createFormatter } from './shared/numbers.ts'
import { blockClass } from './shared/styles.ts'

css(`
.ui-drop {
  position: relative; display: grid; place-content: center; justify-items: center; gap: 2px; min-height: 88px; padding: 12px 16px; text-align: center; overflow-wrap: anywhere;
  border: 1px dashed var(--dsw-alias-border-l4); border-radius: var(--dsw-radius-md); cursor: pointer; ${TRANSITION}
  & > :where(input) { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; font-size: 0; cursor: inherit }
  & > :where(svg) { color: var(--color-muted) }
  &:where(:hover) { background-color: var(--color-hover) }
  &:where([data-over]) { border-color: var(--color-accent); background-color: var(--color-accent-soft) }
  &:where(:has(:focus-visible)) { outline: 2px solid var(--color-ring); outline-offset: -1px }
  &:where(:has(:disabled)) { opacity: 0.4; cursor: not-allowed }
}
`)

/** The picker applies `accept` by itself, but a drop does not. */
function isAccepted({ name, type }: File, accept = ''): boolean {
  const kinds = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
  const matches = (kind: string): boolean =>
    kind.includes('/')
      ? kind === '*/*' || type === kind || type.startsWith(kind.replace(/\*$/, ''))
      : name.toLowerCase().endsWith(kind)
  return kinds.length === 0 || kinds.some(matches)
}

function sizeOf(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3))
  return createFormatter({ unit: ['B', 'KB', 'MB', 'GB'][power] }, { maximumFractionDigits: 1 })(bytes / 1000 ** power)
}

export const FileDrop: typeof Ui.FileDrop = props => {
  const {
    onFile,
    onFiles,
    onText,
    accept,
    multiple = onFiles !== undefined,
    maxSize = Infinity,
    label,
    children,
    disabled,
    className,
  } = props
  const [isOver, setOver] = useState(false)
  const [note, setNote] = useState({ taken: '', problem: '' })

  function problemWith(file: File): string {
    const { name } = file
    if (!isAccepted(file, accept))
      return say(`${name} is not a file of this kind: ${accept}.`, `${name} 不是所需的文件类型：${accept}。`)
    return file.size > maxSize ? say(`${name} is larger than ${sizeOf(maxSize)}.`, `${name} 超过了 ${sizeOf(maxSize)}。`) : ''
  }

  async function take(given: File[]): Promise<void> {
    if (given.length > 1 && !multiple)
      return setNote({ ...note, problem: say('Choose one file at a time.', '一次只能选择一个文件。') })
    const files = given.filter(file => problemWith(file) === '')
    const taken = files.map(file => `${file.name} (${sizeOf(file.size)})`).join(', ') || note.taken
    setNote({ taken, problem: given.map(problemWith).join(' ').trim() })
    if (files.length > 0) onFiles?.(files)
    for (const file of files) onFile?.(file)
    for (const file of onText ? files : []) {
      const text = await file
        .text()
        .catch(() => setNote({ taken, problem: say(`${file.name} could not be read.`, `无法读取 ${file.name}。`) }))
      if (text !== undefined) onText?.(text, file)
    }
  }

  function drag(event: DragEvent): void {
    event.preventDefault()
    setOver(!disabled && event.type === 'dragover')
    if (event.type === 'drop' && !disabled) void take([...event.dataTransfer.files])
  }

  const prompt = multiple
    ? say('Drop files here, or choose some', '把文件拖到这里，或点击选择')
    : say('Drop a file here, or choose one', '把文件拖到这里，或点击选择')
  return (
    <label
      className={blockClass('ui-drop', className)}
      data-over={isOver || undefined}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <Icon name="upload" />
      <span>{children ?? label ?? prompt}</span>
      <span className="ui-hint" aria-live="polite" data-problem={note.problem ? '' : undefined}>
        {note.problem || note.taken || accept?.replace(/\s*,\s*/g, ', ')}
      </span>
      <input
        type="file"
        title=""
        {...{ accept, multiple, disabled }}
        onChange={({ target }) => {
          void take([...(target.files ?? [])])
          // Or choosing the same file again would be no change.
          target.value = ''
        }}
      />
    </label>
  )
}
