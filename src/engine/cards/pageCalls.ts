// The calls that the page answers by itself. A capability declares each with `pageCall`, and its handler is listed here.
import type { Gesture } from '../../contract/bridge.ts'
import { CloseForm, FORM_CLOSED } from '../../contract/calls/asking.ts'
import { asFailure, denied, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { CallInfo } from '../../contract/offers.ts'
import { problemWithData } from '../../utils/cardData.ts'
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

/** Gives a function that runs `send`, unless the request is the second half of a double click. */
function oncePerClick(): (request: Request, content: string, send: () => Promise<null>) => Promise<null> {
  let last: { readonly content: string; readonly at: number; readonly sent: Promise<null> } | undefined
  return async ({ gesture }, content, send) => {
    if (gesture === 'none') return send()
    if (last && performance.now() - last.at < DOUBLE_CLICK_MS) {
      if (last.content === content) return last.sent
      if (gesture === 'repeat') throw denied('DOUBLE_CLICK', 'A double click sends one message.')
    }
    last = { content, at: performance.now(), sent: send() }
    return last.sent
  }
}

function checkedData(json: unknown): string {
  const text = typeof json === 'string' ? json : ''
  const problem = problemWithData(text)
  if (problem) throw problem
  return text
}

/** A card seldom looks at whether its message went, so the reader is told of a failure, unless they refused it themselves. */
const tellingFailures =
  ({ activity }: RequestContext, handler: PageHandler): PageHandler =>
  request =>
    handler(request).catch((error: unknown) => {
      const failure = asFailure(error)
      if (!request.signal.aborted && (!failure.denied || failure.code === FORM_CLOSED))
        activity.lastMessage.set({ state: 'failed', reason: failure.message })
      throw error
    })

function messageSender(context: RequestContext): PageHandler {
  const { lastMessage } = context.activity
  const once = oncePerClick()
  let newest: Request | undefined

  return async request => {
    const { text, data: given } = Object(request.input) as { text?: unknown; data?: unknown }
    if (typeof text !== 'string' || text.trim() === '') throw failed('INVALID_ARGUMENT', 'The message is empty.')
    if (text.length > LIMITS.messageCharacters)
      throw failed('TOO_LARGE', `A message holds at most ${LIMITS.messageCharacters} characters.`)
    const data = given === undefined ? undefined : checkedData(given)
    const content = data === undefined ? text : `${text}\n\n${data}`
    return once(request, content, async () => {
      await confirm(context, request, content)
      request.progress('running')
      newest = request
      await context.sendMessage(context.chat, text, {
        data,
        onState: state => void (newest === request && lastMessage.set(state && { state, text, data })),
      })
      return null
    })
  }
}

function formSubmitter(context: RequestContext): PageHandler {
  const { chat, form, gate, call, activity } = context
  const once = oncePerClick()

  return async request => {
    if (form === undefined) throw failed('NOT_A_FORM', 'Nothing waits for an answer from this card.')
    const json = checkedData(Object(request.input).json)
    return once(request, json, async () => {
      await confirm(context, request, json)
      await passGate(gate, request.signal)
      request.progress('running')
      await call(CloseForm, { chat, form, outcome: { kind: 'submitted', json } })
      activity.lastMessage.set(undefined)
      return null
    })
  }
}

/** The handlers of one frame, by the call's full name. */
export const createPageCalls = (context: RequestContext): Readonly<Record<string, PageHandler>> => ({
  '$dsh/chat.sendMessage': tellingFailures(context, messageSender(context)),
  '$dsh/chat.submit': tellingFailures(context, formSubmitter(context)),
  '$dsh/data.working': ({ signal }) =>
    new Promise(resolve => (signal.aborted ? resolve(null) : signal.addEventListener('abort', () => resolve(null)))),
})
