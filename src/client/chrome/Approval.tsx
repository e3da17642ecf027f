// The bars in which a card's calls wait for the reader. They are drawn outside the frame, and show each call as text.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Question } from '../../engine/cards/authority.ts'
import { Button } from '../ui/controls.tsx'
import { defineWords, language, useStore } from '../ui/words.ts'
import type { CardProps } from './extras.tsx'

const useWords = defineWords({
  en: {
    allow: { yes: 'Allow', no: 'Deny', note: 'Allow covers later requests of this kind too, until the card changes.' },
    send: { yes: 'Send', no: 'Dismiss', note: 'Nothing is sent unless you choose Send.' },
    always: (count: number): string => (count === 1 ? 'Always allow this command' : 'Always allow these commands'),
    running: 'Running',
    stop: 'Stop',
    refused: 'Something that this card asked for was refused.',
    again: 'Try again',
    dismiss: 'Dismiss',
    resume: { yes: 'Continue', no: 'Skip', note: 'This also goes ahead when you use the card.' },
  },
  zh: {
    allow: { yes: '允许', no: '拒绝', note: '允许后，在卡片改变之前，同类请求不再询问。' },
    send: { yes: '发送', no: '忽略', note: '只有你选择发送，才会发出。' },
    always: count => (count === 1 ? '始终允许这条命令' : '始终允许这些命令'),
    running: '正在运行',
    stop: '停止',
    refused: '这张卡片的一个请求被拒绝了。',
    again: '重试',
    dismiss: '关闭',
    resume: { yes: '继续', no: '跳过', note: '你操作这张卡片时，也会继续执行。' },
  },
})

const KINDS: readonly Question['kind'][] = ['resume', 'allow', 'send']

/** Allow waits this long after the bar changes or moves, so that a click meant for the card cannot land on it. */
const STEADY_MS = 400

/** Spells out what could hide part of a command: control and direction marks, and long runs of blank space. */
export const spelledOut = (command: string): string =>
  command
    .replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, mark => `\\u{${mark.codePointAt(0)!.toString(16)}}`)
    .replace(/\s{40,}|(?:\n[^\S\n]*){4,}/g, blank => ` [${blank.length} × ␣]${blank.includes('\n') ? '\n' : ' '}`)

/** `questions` have one scope. */
function Bar({ card, questions }: CardProps & { readonly questions: readonly Question[] }): ReactNode {
  const { kind, scope, title: titles } = questions[0]!
  const { always, [kind]: words } = useWords()
  const title = titles[useStore(language)]
  const bar = useRef<HTMLDivElement>(null)
  const { height } = useStore(card.view)
  const texts = [...new Set(questions.map(question => question.text))].filter(Boolean)
  // A bar moves when one above it is answered, so the second click of a double click could land on it.
  const scopes = [...new Set(useStore(card.authority.questions).map(question => question.scope))]
  const look = JSON.stringify([scope, texts, height, scopes])
  const [steady, setSteady] = useState('')

  useEffect(() => {
    const timer = setTimeout(setSteady, STEADY_MS, look)
    return () => clearTimeout(timer)
  }, [look])
  useEffect(() => {
    if (kind !== 'resume' && bar.current?.parentElement?.contains(document.activeElement))
      bar.current.scrollIntoView({ block: 'nearest' })
  }, [kind])

  return (
    <div ref={bar} className="lui-panel lui-approval lui-revealed" data-tone="ask" role="group" aria-label={title}>
      <strong role="status">{title}</strong>
      {texts.map(text => (
        <pre key={text} className="lui-code" tabIndex={0} dir="ltr">
          {spelledOut(text)}
        </pre>
      ))}
      <div className="lui-row">
        <span className="lui-quiet lui-grow">{words.note}</span>
        <div className="lui-row">
          <Button onClick={() => card.authority.answer(scope, false)}>{words.no}</Button>
          {questions.every(question => question.remember) && (
            <Button disabled={steady !== look} onClick={() => card.authority.answerAlways(scope)}>
              {always(texts.length)}
            </Button>
          )}
          <Button primary disabled={steady !== look} onClick={() => card.authority.answer(scope, true)}>
            {words.yes}
          </Button>
        </div>
      </div>
    </div>
  )
}

/** Starts the card again because the reader asked, so what it does as it starts is not held. */
export function tryAgain(card: CardProps['card']): void {
  card.retry()
  card.authority.passes.grant()
}

/** Stands where a fault would, when the card has stumbled over a refusal. */
function Refusal({ card }: CardProps): ReactNode {
  const words = useWords()
  const { refusal } = card.authority
  const reason = useStore(refusal)
  const { painted } = useStore(card.view)
  if (reason === undefined) return null

  return (
    <div className="lui-row lui-quiet" role="status">
      <span className="lui-grow lui-message">
        {words.refused} {reason}
      </span>
      <Button onClick={() => tryAgain(card)}>{words.again}</Button>
      {painted && <Button onClick={() => refusal.set(undefined)}>{words.dismiss}</Button>}
    </div>
  )
}

/** Why a click came to nothing, as with a link that was not opened. */
function Notice({ card: { activity } }: CardProps): ReactNode {
  const words = useWords()
  const notice = useStore(activity.notice)
  if (notice === undefined) return null

  return (
    <div className="lui-row lui-quiet lui-click-notice" role="status">
      <span className="lui-grow lui-message">{spelledOut(notice)}</span>
      <Button onClick={() => activity.notice.set(undefined)}>{words.dismiss}</Button>
    </div>
  )
}

/** A line with Stop for each call that has no time limit. */
function LongCalls({ card }: CardProps): ReactNode {
  const words = useWords()
  return useStore(card.authority.longCalls).map(({ id, text, stop }) => (
    <div key={id} className="lui-row lui-quiet lui-long-call" role="group" aria-label={`${words.running} ${text}`}>
      <span className="lui-grow" title={text}>
        {words.running} <code>{spelledOut(text)}</code>
      </span>
      <Button onClick={stop}>{words.stop}</Button>
    </div>
  ))
}

export function Approval({ card }: CardProps): ReactNode {
  const questions = useStore(card.authority.questions)
  // Of each kind, the oldest scope is shown. The next takes its place once it is answered.
  const bars = KINDS.map(kind => {
    const first = questions.find(question => question.kind === kind)
    return first && <Bar key={kind} card={card} questions={questions.filter(question => question.scope === first.scope)} />
  })
  return (
    <>
      {bars}
      <LongCalls card={card} />
      <Refusal card={card} />
      <Notice card={card} />
    </>
  )
}
