// The Allow/Deny bar. It is drawn outside the frame, and shows each command as text.
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Question } from '../../engine/cards/authority.ts'
import { Button } from '../ui/controls.tsx'
import { useStore } from '../ui/words.ts'
import type { CardProps } from './extras.tsx'
import { useWords } from './words.ts'

/** Allow waits this long after the bar changes or moves, so that a click meant for the card cannot land on it. */
const STEADY_MS = 400

/** Spells out what could hide part of a command: control and direction marks, and long runs of blank space. */
export const spelledOut = (command: string): string =>
  command
    .replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, mark => `\\u{${mark.codePointAt(0)!.toString(16)}}`)
    .replace(/\s{40,}|(?:\n[^\S\n]*){4,}/g, blank => ` [${blank.length} × ␣]${blank.includes('\n') ? '\n' : ' '}`)

function Bar({ card, questions }: CardProps & { readonly questions: readonly Question[] }): ReactNode {
  const words = useWords()
  const bar = useRef<HTMLDivElement>(null)
  const { height } = useStore(card.view)
  const commands = [...new Set(questions.map(question => question.command))]
  const look = JSON.stringify([commands, height])
  const [steady, setSteady] = useState('')

  useEffect(() => {
    const timer = setTimeout(setSteady, STEADY_MS, look)
    return () => clearTimeout(timer)
  }, [look])
  useEffect(() => {
    if (bar.current?.parentElement?.contains(document.activeElement)) bar.current.scrollIntoView({ block: 'nearest' })
  }, [])

  return (
    <div ref={bar} className="lui-panel lui-approval" data-tone="ask" role="group" aria-label={words.wantsToRun}>
      <strong role="status">{words.wantsToRun}</strong>
      {commands.map(command => (
        <pre key={command} className="lui-code" tabIndex={0} dir="ltr">
          {spelledOut(command)}
        </pre>
      ))}
      <div className="lui-row">
        <span className="lui-quiet lui-grow">{words.allowHolds}</span>
        <div className="lui-row">
          <Button onClick={() => card.authority.answer(false)}>{words.deny}</Button>
          <Button primary disabled={steady !== look} onClick={() => card.authority.answer(true)}>
            {words.allow}
          </Button>
        </div>
      </div>
    </div>
  )
}

export function Approval({ card }: CardProps): ReactNode {
  const questions = useStore(card.authority.questions)
  return questions.length > 0 && <Bar card={card} questions={questions} />
}
