// Options to pick from: a setting, an answer that goes to the chat, or a quiz question.
import type * as Ui from '$dsh/ui'
import { call } from 'dsh-live-ui:frame'
import { useId, useState, type ReactNode } from 'react'
import { CONTROL_RADIUS, css, TRANSITION } from '../kit/shared/css.ts'
import { Icon } from '../kit/shared/Icon.tsx'
import { say } from '../kit/shared/part.tsx'
import { textOf } from '../kit/shared/text.ts'
import { correctValues, readOptions, type Option } from './choice/options.ts'
import { blockClass } from './shared/styles.ts'
import { widthOf } from './shared/text.ts'

// A radio or checkbox lies unseen over its whole option, so that the browser's own keys and roles apply.
css(`
.ui-choice { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; & > :where(.ui-button) { justify-self: start } }
.ui-options {
  display: flex; flex-wrap: wrap; gap: 6px;
  &:where([data-look='list']) { display: grid; grid-template-columns: minmax(0, 1fr) }
  &:where([data-look='cards']) { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr)) }
}
.ui-option {
  position: relative; display: flex; align-items: center; gap: 8px; min-width: var(--ui-target); min-height: var(--ui-target); padding: 4px 12px;
  border: 1px solid var(--dsw-alias-border-l3); border-radius: ${CONTROL_RADIUS}; text-align: start; cursor: pointer; ${TRANSITION}
  &:where([data-look='pills'] > *) { justify-content: center; font-size: 0.8125rem }
  &:where(:not([data-look='pills']) > *) { padding-block: 7px }
  & :where(input) { position: absolute; inset: -1px; width: calc(100% + 2px); height: calc(100% + 2px); opacity: 0; cursor: inherit }
  & > :where(span) { min-width: 0; overflow-wrap: anywhere }
  & :where(.ui-hint) { display: block }
  & > :where(svg) { flex: none; margin-inline-start: auto }
  &:where(:hover:not([data-locked])) { background-color: var(--color-hover) }
  &:where([data-locked]) { cursor: default }
  &:where(:disabled, :has(:disabled)) { opacity: 0.4; cursor: not-allowed }
  &:where(:focus-visible, :has(:focus-visible)) { outline: 2px solid var(--color-ring); outline-offset: 1px }
  ${Object.entries({ chosen: 'accent', right: 'success', wrong: 'danger' })
    .map(
      ([state, tone]) =>
        `&:where([data-state='${state}']) { border-color: var(--color-${tone}); background-color: var(--color-${tone}-soft); color: var(--color-${tone}-ink) }`,
    )
    .join('\n')}
  @media (forced-colors: active) { &:where([data-state]) { border-width: 3px } }
}
.ui-verdict {
  &:where(:empty) { position: absolute }
  & :where(b) { margin-inline-end: 6px; color: var(--color-danger-ink); font-weight: 500 }
  & :where(b[data-right]) { color: var(--color-success-ink) }
}
`)

/** What the reader did with one question. `isFinal` once it is answered or sent. */
interface Reply {
  readonly values: readonly unknown[]
  readonly isFinal: boolean
}

type State = 'chosen' | 'right' | 'wrong' | undefined

const listOf = (value: unknown): readonly unknown[] => (value == null ? [] : Array.isArray(value) ? value : [value])

function lookOf(options: readonly Option[], isQuiz: boolean): string {
  const widest = Math.max(0, ...options.map(option => widthOf(textOf(option.label))))
  if (isQuiz || widest > 240) return 'list'
  return widest > 130 || options.some(option => option.hint != null) ? 'cards' : 'pills'
}

const Face = ({ option, state, hasTick }: { option: Option; state: State; hasTick: boolean }): ReactNode => (
  <>
    <span>
      {option.label}
      {option.hint != null && <span className="ui-hint">{option.hint}</span>}
      {state === 'right' && <span className="ui-unseen">{say(' (right answer)', '（正确答案）')}</span>}
    </span>
    {hasTick && state && <Icon name={state === 'wrong' ? 'close' : 'check'} />}
  </>
)

export const Choice: typeof Ui.Choice = props => {
  const { label, multiple, send, answer, explanation, disabled, onChange, className } = props
  const id = useId()
  const options = readOptions(props.options)
  const isQuiz = answer != null
  const correct = correctValues(listOf(answer), options)
  const isRight = (values: readonly unknown[]): boolean =>
    (!multiple || values.length === correct.length) && values.every(value => correct.includes(value))

  // By question, so that `<Choice {...QUESTIONS[index]} />` starts each one afresh and remembers it on the way back.
  const [replies, setReplies] = useState<Record<string, Reply>>({})
  const question = isQuiz ? `? ${textOf(label)} ${textOf(options[0]?.label)}` : send ? `! ${textOf(label)}` : ''
  const reply = replies[question]
  const record = (next: Reply): void => setReplies(all => ({ ...all, [question]: next }))
  const isControlled = 'value' in props
  const given = isControlled ? listOf(props.value) : (reply?.values ?? listOf(props.defaultValue))
  /** A question with several answers tells the card only when the reader checks it. */
  const values = multiple && isQuiz && reply?.isFinal === false ? reply.values : given
  const isAnswered = isQuiz && values.length > 0 && reply?.isFinal !== false && (isControlled || reply !== undefined)
  const isSent = Boolean(send) && reply?.isFinal === true
  const valueOf = (chosen: readonly unknown[]): unknown => (multiple ? chosen : chosen[0])

  function finish(chosen: readonly unknown[]): void {
    record({ values: chosen, isFinal: true })
    if (isQuiz) onChange?.(valueOf(chosen), isRight(chosen))
    else if (!multiple) onChange?.(chosen[0])
    if (!send) return
    const labels = options
      .filter(option => chosen.includes(option.value))
      .map(option => textOf(option.label) || String(option.value))
    const text = typeof send === 'function' ? send(valueOf(chosen)) : labels.join(say(', ', '、'))
    // A message that was not sent can be tried again.
    call('$dsh/chat', 'sendMessage', { text: String(text) }).catch(
      () => isQuiz || record({ values: multiple ? chosen : [], isFinal: false }),
    )
  }

  function choose({ value }: Option): void {
    const wasChosen = values.includes(value)
    if (isAnswered || (isSent && !multiple && wasChosen)) return
    if (!multiple && (isQuiz || send)) return finish([value])
    const chosen = multiple
      ? options.map(option => option.value).filter(other => (other === value ? !wasChosen : values.includes(other)))
      : [value]
    record({ values: chosen, isFinal: false })
    if (!isQuiz) onChange?.(valueOf(chosen))
  }

  function draw(option: Option, index: number): ReactNode {
    const isChosen = values.includes(option.value)
    const state: State =
      isAnswered && correct.includes(option.value) ? 'right' : isChosen ? (isAnswered ? 'wrong' : 'chosen') : undefined
    const look = { className: 'ui-option', 'data-state': state, 'data-locked': isAnswered || undefined }
    const control = { disabled: disabled || option.disabled, 'aria-disabled': isAnswered || undefined }
    const face = <Face option={option} state={state} hasTick={isAnswered || Boolean(multiple)} />
    // Arrow keys change a radio, which must not send a message or give an answer. So those options are buttons.
    return !multiple && (isQuiz || send) ? (
      <button key={index} type="button" {...look} {...control} aria-pressed={isChosen} onClick={() => choose(option)}>
        {face}
      </button>
    ) : (
      <label key={index} {...look}>
        <input type={multiple ? 'checkbox' : 'radio'} name={id} {...control} checked={isChosen} onChange={() => choose(option)} />
        {face}
      </label>
    )
  }

  const canFinish = values.length > 0 && !isAnswered && !isSent && !disabled
  return (
    <div className={blockClass('ui-choice', className)}>
      {label && (
        <div id={id} className={isQuiz || send ? 'ui-title' : 'ui-label'}>
          {label}
        </div>
      )}
      <div
        className="ui-options"
        role={multiple || isQuiz || send ? 'group' : 'radiogroup'}
        aria-labelledby={label ? id : undefined}
        data-look={lookOf(options, isQuiz)}
      >
        {options.map(draw)}
      </div>
      {multiple && (isQuiz || send) && (
        <button
          type="button"
          className="ui-button"
          data-look="primary"
          aria-disabled={!canFinish}
          onClick={() => canFinish && finish(values)}
        >
          {isQuiz ? say('Check', '检查') : say('Send', '发送')}
        </button>
      )}
      {isQuiz && (
        <div role="status" className="ui-verdict">
          {isAnswered && (
            <b data-right={isRight(values) || undefined}>
              {isRight(values) ? say('Correct.', '回答正确。') : say('Not quite.', '不太对。')}
            </b>
          )}
          {isAnswered && explanation}
        </div>
      )}
    </div>
  )
}
