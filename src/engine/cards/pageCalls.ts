// The calls that the page answers by itself. A capability declares each with `pageCall`, and its handler is listed here.
import type { Gesture } from '../../contract/bridge.ts'
import { denied, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { CallInfo } from '../../contract/offers.ts'
import type { Progress } from './activity.ts'
import { passGate } from './authority.ts'
import type { RequestContext } from './requests.ts'

/** One call of a card. `input` comes from the card, so a handler checks it. */
export interface Request {
  readonly info: CallInfo
  readonly input: unknown
  readonly gesture: Gesture
  /** Aborts when the card cancels the call, or its frame goes. */
  readonly signal: AbortSignal
  readonly progress: Progress
}

export type PageHandler = (request: Request) => Promise<unknown>

/** Two sends this close together come from one double click, if their text is the same or the browser says so. */
const DOUBLE_CLICK_MS = 1000
const MOST_OFFERED = 5

/** Resolves when the reader is behind the request: they have just acted in the card, or they choose Send in the bar. */
async function confirm({ authority, gate, sandbox }: RequestContext, request: Request, text: string): Promise<void> {
  const { info, gesture, signal } = request
  if (gesture !== 'none' && (await sandbox.hasGesture()) && authority.takeGesture()) return
  await passGate(gate, signal)
  const offered = authority.questions.get().filter(question => question.kind === 'send')
  if (offered.length >= MOST_OFFERED || offered.some(question => question.text === text))
    throw denied('NO_GESTURE', 'You have not yet answered what this card offered to send before.')
  if (!(await authority.ask({ kind: 'send', scope: `send ${text}`, title: info.question, text }, signal)))
    throw denied('SEND_DENIED', 'You chose not to send this message.')
}

function messageSender(context: RequestContext): PageHandler {
  let last: { readonly text: string; readonly at: number; readonly sent: Promise<null> } | undefined

  async function send(request: Request, text: string): Promise<null> {
    await confirm(context, request, text)
    request.progress('running')
    await context.sendMessage(context.chat, text)
    return null
  }

  return async request => {
    const { text } = Object(request.input) as { text?: unknown }
    if (typeof text !== 'string' || text.trim() === '') throw failed('INVALID_ARGUMENT', 'The message is empty.')
    if (text.length > LIMITS.messageCharacters)
      throw failed('TOO_LARGE', `A message holds at most ${LIMITS.messageCharacters} characters.`)
    if (request.gesture === 'none') return send(request, text)
    if (last && performance.now() - last.at < DOUBLE_CLICK_MS) {
      if (last.text === text) return last.sent
      if (request.gesture === 'repeat') throw denied('DOUBLE_CLICK', 'A double click sends one message.')
    }
    last = { text, at: performance.now(), sent: send(request, text) }
    return last.sent
  }
}

/** The handlers of one frame, by the call's full name. */
export const createPageCalls = (context: RequestContext): Readonly<Record<string, PageHandler>> => ({
  '$dsh/chat.sendMessage': messageSender(context),
  '$dsh/data.working': ({ signal }) =>
    new Promise(resolve => (signal.aborted ? resolve(null) : signal.addEventListener('abort', () => resolve(null)))),
})
