// Carries out what one frame asks for, within its card's authority. Everything ends with the frame.
import type { FromFrame } from '../../contract/bridge.ts'
import { type Call, STOPPED, UNAVAILABLE } from '../../contract/call.ts'
import { APPROVAL_REQUIRED, capabilityCall } from '../../contract/calls/capabilities.ts'
import { asFailure, denied, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { CallInfo } from '../../contract/offers.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import type { Fault } from '../../contract/source.ts'
import type { Language } from '../../contract/theme.ts'
import { RATE_LIMITED } from '../../utils/rate.ts'
import type { Store } from '../../utils/store.ts'
import type { Activity, Progress } from './activity.ts'
import { type Authority, type Gate, passGate } from './authority.ts'
import { openLink } from './links.ts'
import { watchLooking } from './looking.ts'
import type { Offers } from './offers.ts'
import { createPageCalls, type Request } from './pageCalls.ts'
import { createRefusals } from './refusals.ts'
import type { Remembered } from './remembered.ts'
import type { Sandbox } from './sandbox.ts'
import type { Surroundings } from './types.ts'

type CallMessage = Extract<FromFrame, { type: 'call' }>

export interface RequestContext {
  readonly chat: string
  readonly call: Call
  readonly offers: Offers
  readonly language: Store<Language>
  readonly holdsRevisits?: boolean
  readonly form?: string
  readonly sendMessage: Surroundings['sendMessage']
  readonly authority: Authority
  readonly activity: Activity
  readonly remembered: Remembered
  readonly gate: Gate
  readonly sandbox: Pick<Sandbox, 'post' | 'hasGesture'>
  readonly signal: AbortSignal
}

export interface Requests {
  readonly handle: (message: Extract<FromFrame, { type: 'call' | 'cancel' | 'open' | 'acted' }>) => void
  /** True if the fault only follows from a refusal. The reader is then told of that, and the card has not failed. */
  readonly excuses: (fault: Fault) => boolean
  /** How many calls are under way. Background calls, and those that wait for the reader or the source, do not count. */
  readonly inFlight: () => number
}

const REMEMBER = { kind: 'remember', effect: 'write', label: { en: 'Allow', zh: '允许' } } as const
const STOPPED_BY_READER = failed(STOPPED, 'You stopped this.')

function subjectOf({ subject }: CallInfo, input: unknown): string {
  const value: unknown = subject === undefined ? input : Object(input)[subject]
  return typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '')
}

/** All of the input, as the reader is asked about it: the subject first, then any other fields as JSON. */
function inputText(info: CallInfo, input: unknown): string {
  if (info.subject === undefined) return JSON.stringify(input ?? undefined, null, 2) ?? ''
  const others = Object.entries(Object(input)).filter(([key]) => key !== info.subject)
  return [subjectOf(info, input), ...others.map(([key, value]) => `${key}: ${JSON.stringify(value, null, 2)}`)].join('\n')
}

/** What an Allow for this call covers. */
function scopeOf({ module, name, input }: CallMessage, info: CallInfo): string {
  if (info.approval === 'module') return module
  return info.approval === 'subject' ? `${module}.${name} ${subjectOf(info, input)}` : `${module}.${name}`
}

export function createRequests(context: RequestContext): Requests {
  const { chat, call, offers, authority, activity, remembered, gate, sandbox, signal } = context
  const pageCalls = createPageCalls(context)
  const looking = watchLooking(context)
  const refusals = createRefusals()
  const running = new Map<number, { readonly stop: AbortController; isBusy: boolean }>()
  authority.refusal.set(undefined)
  signal.addEventListener('abort', () => running.forEach(({ stop }) => stop.abort()))

  /** Returns when the call is worth trying again: with true if the reader has allowed it, with false if its module or setting has changed. */
  async function awaitApproval(message: CallMessage, { info, input, signal: cancelled }: Request): Promise<boolean> {
    const scope = scopeOf(message, info)
    const exact = { module: message.module, subject: subjectOf(info, input) }
    if ((info.rememberable && (await remembered.has(exact))) || authority.isAllowed(scope)) return true
    // If it cannot be saved, the call still runs this once, and Activity says why it will ask again.
    const remember = (): Promise<void> =>
      remembered.allow(exact, true).catch((error: unknown) => activity.begin(REMEMBER, exact.subject)(asFailure(error)))
    const over = new AbortController()
    offers.onChange(modules => modules.includes(message.module) && over.abort(), over.signal)
    const question = {
      kind: 'allow',
      scope,
      title: info.question,
      text: inputText(info, input),
      ...(info.rememberable && { remember }),
    } as const
    const answer = await authority.ask(question, AbortSignal.any([cancelled, over.signal]))
    over.abort()
    cancelled.throwIfAborted()
    const code = `${message.module.slice(CAPABILITY_PREFIX.length).toUpperCase().replaceAll('-', '_')}_DENIED`
    if (answer === false) throw denied(code, 'You did not allow this.')
    return answer === true
  }

  /** Shows Stop until the call ends. */
  function offerStop(id: number, text: string): void {
    const { longCalls } = authority
    if (!running.has(id) || longCalls.get().some(other => other.id === id)) return
    longCalls.set([...longCalls.get(), { id, text, stop: () => running.get(id)?.stop.abort(STOPPED_BY_READER) }])
  }

  function withdrawStop(id: number): void {
    const { longCalls } = authority
    if (longCalls.get().some(other => other.id === id)) longCalls.set(longCalls.get().filter(other => other.id !== id))
  }

  /** The node half decides whether approval is needed, since it has the settings. */
  async function askNode(message: CallMessage, request: Request): Promise<unknown> {
    const { id, module, name } = message
    const { info, input, progress } = request
    function onPiece(piece: unknown): void {
      if (info.stoppable) offerStop(id, subjectOf(info, input))
      sandbox.post({ type: 'piece', id, piece })
    }
    const options = { signal: request.signal, onPiece }
    for (let wasAllowed = false; ;) {
      if (info.effect === 'write') {
        // A source that is being rewritten meanwhile has not been allowed.
        wasAllowed &&= gate.get() === 'open'
        await passGate(gate, request.signal)
        await looking.pass(request, subjectOf(info, input))
      }
      const approved = wasAllowed || authority.isAllowed(scopeOf(message, info))
      progress('running')
      try {
        return await call(capabilityCall(module, name, info.streams), { chat, approved, input }, options)
      } catch (error) {
        if (approved || asFailure(error).code !== APPROVAL_REQUIRED) throw error
      }
      progress('waiting')
      wasAllowed = await awaitApproval(message, request)
    }
  }

  function askPage({ module, name }: CallMessage, request: Request): Promise<unknown> {
    const handler = pageCalls[`${module}.${name}`]
    return handler ? handler(request) : Promise.reject(failed(UNAVAILABLE, `This page does not answer ${module}.${name}.`))
  }

  async function onCall(message: CallMessage): Promise<void> {
    const { id, module, name, input, gesture, background } = message
    if (running.has(id)) return
    if (running.size >= LIMITS.callBurst || !authority.takeCall())
      return sandbox.post({ type: 'failure', id, failure: RATE_LIMITED })
    const stop = new AbortController()
    const own = { stop, isBusy: !background }
    running.set(id, own)
    let log: Progress | undefined
    const progress: Progress = status => {
      own.isBusy = status === 'running' && !background
      log?.(status)
    }
    try {
      const info = await offers.describe(module, name)
      log = info.logged ? activity.begin({ kind: name, ...info }, subjectOf(info, input)) : () => {}
      own.isBusy = false
      const request: Request = { info, input, gesture, signal: stop.signal, progress }
      sandbox.post({ type: 'result', id, value: await (info.answeredBy === 'page' ? askPage : askNode)(message, request) })
      progress('done')
    } catch (error) {
      log ??= activity.begin({ kind: name, effect: 'read', label: { en: name, zh: name } }, module)
      progress(stop.signal.aborted ? 'cancelled' : asFailure(error))
      if (!stop.signal.aborted) refusals.note(asFailure(error))
      sandbox.post({
        type: 'failure',
        id,
        failure: asFailure(stop.signal.reason === STOPPED_BY_READER ? STOPPED_BY_READER : error),
      })
    } finally {
      running.delete(id)
      withdrawStop(id)
    }
  }

  return {
    inFlight: () => [...running.values()].filter(({ isBusy }) => isBusy).length,
    excuses(fault) {
      const refusal = refusals.behind(fault)
      if (refusal) authority.refusal.set(refusal.message)
      return refusal !== undefined
    },
    handle(message) {
      if (message.type === 'call') void onCall(message)
      else if (message.type === 'cancel') running.get(message.id)?.stop.abort()
      else if (message.type === 'acted') looking.onActed()
      else void openLink(context, message)
    },
  }
}
