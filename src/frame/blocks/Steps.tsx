// One step at a time, with Back, Next, Play, a scrubber and the arrow keys.
import type * as Ui from '$dsh/ui'
import { Children, isValidElement, useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'
import { css } from '../kit/shared/css.ts'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { toNumber } from './shared/numbers.ts'
import { Range } from './shared/Range.tsx'
import { blockClass } from './shared/styles.ts'

// The buttons are above the step, so that they stay under the pointer when steps differ in height.
css(`
.ui-steps { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; outline: none }
.ui-steps-bar {
  display: flex; flex-wrap: wrap; align-items: center; gap: 4px 6px;
  & > :where(div) { display: flex; flex: 1 1 8rem; align-items: center; gap: 8px; min-width: 0; padding-inline-start: 4px }
  & :where(.ui-hint) { flex: none; font-variant-numeric: tabular-nums }
}
`)

const DEFAULT_INTERVAL = 1200
/** Elements that use the arrow keys themselves. */
const TAKES_KEYS =
  'input, textarea, select, [contenteditable], [role=slider], [role=tab], [role=radio], [role=application], [role=group][tabindex="0"], .ui-sortable'

function defaultStep(step: unknown): ReactNode {
  if (typeof step !== 'object' || step === null || isValidElement(step)) return step as ReactNode
  const fields = step as Record<string, ReactNode>
  const [title, text] = Array.isArray(step)
    ? (step as ReactNode[])
    : [
        fields.title ?? fields.label ?? fields.name,
        fields.text ?? fields.body ?? fields.description ?? fields.content ?? fields.note,
      ]
  return (
    <>
      <div className="ui-title">{title}</div>
      <div>{text}</div>
    </>
  )
}

export const Steps: typeof Ui.Steps = ({ steps, children, value, onChange, play = true, loop, label, className }) => {
  const root = useRef<HTMLDivElement>(null)
  const [own, setOwn] = useState(0)
  const [isStarted, setStarted] = useState(false)
  const pages = steps === undefined && typeof children !== 'function' ? Children.toArray(children) : undefined
  const count = pages?.length ?? (typeof steps === 'number' ? steps : (steps?.length ?? 0))
  const last = Math.max(0, count - 1)
  const index = Math.min(Math.max(0, Math.floor(toNumber(value) ?? own)), last)
  const hasNext = index < last || (loop === true && count > 1)
  const isPlaying = isStarted && hasNext
  if (isStarted && !hasNext) setStarted(false)

  function go(wanted: number, keepsPlaying = false): void {
    const next = loop && count > 0 ? (wanted + count) % count : Math.min(Math.max(0, wanted), last)
    setStarted(keepsPlaying)
    setOwn(next)
    if (next !== index) onChange?.(next)
  }
  const togglePlay = (): void => go(hasNext ? index : 0, !isPlaying)

  const advance = useEffectEvent(() => go(index + 1, true))
  useEffect(() => {
    const timer = isPlaying ? setTimeout(advance, toNumber(play) ?? DEFAULT_INTERVAL) : undefined
    return () => clearTimeout(timer)
  }, [isPlaying, index, play])

  /** Keys go to the Steps that holds the focus, or to the card's first while nothing has it. */
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element
    const owner = target === document.body ? document.querySelector('.ui-steps') : target.closest?.('.ui-steps')
    if (
      owner !== root.current ||
      event.defaultPrevented ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      target.closest(TAKES_KEYS)
    )
      return
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key]
    const isPlayKey = event.key === ' ' && play !== false && !target.closest('button, a, summary')
    if (next === undefined && !isPlayKey) return
    event.preventDefault()
    if (next === undefined) togglePlay()
    else go(next)
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event)
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  }, [])

  function content(): ReactNode {
    // Every child stays mounted, so what the reader did on one is still there when they come back.
    if (pages)
      return pages.map((page, at) => (
        <div key={at} hidden={at !== index}>
          {page}
        </div>
      ))
    if (count === 0) return null
    const step: unknown = typeof steps === 'number' ? index : steps?.[index]
    if (typeof children === 'function') return children(step, index)
    return children ?? (typeof steps === 'number' ? null : defaultStep(step))
  }

  const body = content()
  const position = `${Math.min(index + 1, count)} / ${count}`
  // `aria-disabled`, because a button that becomes `disabled` loses the focus, and the keys with it.
  return (
    <div ref={root} role="group" aria-label={label} tabIndex={-1} className={blockClass('ui-steps', className)}>
      <div className={blockClass('ui-steps-bar')}>
        <button type="button" className="ui-button" aria-disabled={index === 0 && !loop} onClick={() => go(index - 1)}>
          {say('Back', '上一步')}
        </button>
        <button type="button" className="ui-button" data-look="primary" aria-disabled={!hasNext} onClick={() => go(index + 1)}>
          {say('Next', '下一步')}
        </button>
        {play !== false && (
          <button
            type="button"
            className="ui-button"
            aria-label={isPlaying ? say('Pause', '暂停') : say('Play', '播放')}
            onClick={togglePlay}
          >
            <Icon name={isPlaying ? 'pause' : 'play'} />
          </button>
        )}
        <div>
          <Range aria-label={say('Step', '步骤')} aria-valuetext={position} min={0} max={last} value={index} onChange={go} />
          <span className="ui-hint">{position}</span>
        </div>
      </div>
      {body != null && <div aria-live={isPlaying ? 'off' : 'polite'}>{body}</div>}
    </div>
  )
}
