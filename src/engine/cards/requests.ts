// Carries out what one frame asks for, within its card's authority. Everything ends with the frame.
import * as Either from 'effect/Either'
import * as Schema from 'effect/Schema'
import type { CapabilityCall, FromFrame } from '../../contract/bridge.ts'
import type { Call, CallOptions, CallSpec } from '../../contract/call.ts'
import * as Calls from '../../contract/calls/capabilities.ts'
import { asFailure, CallError, denied, failed } from '../../contract/errors.ts'
import { LIMITS } from '../../contract/limits.ts'
import { RATE_LIMITED } from '../../utils/rate.ts'
import type { Activity, Progress } from './activity.ts'
import { type Authority, type Gate, passGate } from './authority.ts'
import type { Sandbox } from './sandbox.ts'

type Input = Record<string, unknown>

/** Each call's declaration, the field that names it in the Activity view, and whether it waits for the complete source. */
const CALLS = {
  readFile: { spec: Calls.ReadFile, detail: 'path', waits: false },
  readBytes: { spec: Calls.ReadBytes, detail: 'path', waits: false },
  readdir: { spec: Calls.ReadDirectory, detail: 'path', waits: false },
  writeFile: { spec: Calls.WriteFile, detail: 'path', waits: true },
  bash: { spec: Calls.Bash, detail: 'command', waits: true },
  streamText: { spec: Calls.StreamText, detail: 'prompt', waits: true },
  search: { spec: Calls.Search, detail: 'query', waits: true },
} satisfies Record<CapabilityCall, unknown>

export interface RequestContext {
  readonly chat: string
  readonly call: Call
  readonly sendMessage: (chat: string, text: string) => Promise<void>
  readonly authority: Authority
  readonly activity: Activity
  readonly gate: Gate
  readonly sandbox: Pick<Sandbox, 'post' | 'hasGesture'>
  readonly signal: AbortSignal
}

export interface Requests {
  readonly handle: (message: Extract<FromFrame, { type: 'call' | 'cancel' | 'send' | 'open' }>) => void
  readonly inFlight: () => number
}

export function createRequests({
  chat,
  call,
  sendMessage,
  authority,
  activity,
  gate,
  sandbox,
  signal,
}: RequestContext): Requests {
  const running = new Map<number, AbortController>()
  signal.addEventListener('abort', () => running.forEach(stop => stop.abort()))

  async function perform(
    name: CapabilityCall,
    given: Input,
    options: Required<CallOptions<string>>,
    progress: Progress,
  ): Promise<unknown> {
    const spec = CALLS[name].spec as unknown as CallSpec<Input, unknown, string>
    const decoded = Schema.decodeUnknownEither(spec.input)({ ...given, chat, approved: false })
    if (Either.isLeft(decoded)) throw failed('INVALID_ARGUMENT', `${name}: ${decoded.left.message}`)
    const attempt = async (): Promise<unknown> => {
      if (CALLS[name].waits) await passGate(gate, options.signal)
      progress('running')
      return call(spec, name === 'bash' ? { ...decoded.right, approved: authority.approved() } : decoded.right, options)
    }
    for (;;) {
      try {
        return await attempt()
      } catch (error) {
        if (asFailure(error).code !== Calls.APPROVAL_REQUIRED) throw error
      }
      progress('waiting')
      await authority.ask(String(given.command), options.signal)
    }
  }

  async function onCall(id: number, name: CapabilityCall, input: Input): Promise<void> {
    if (running.has(id)) return
    if (running.size >= LIMITS.callBurst || !authority.takeCall())
      return sandbox.post({ type: 'failure', id, failure: RATE_LIMITED })
    const detail = input[CALLS[name].detail]
    const progress = activity.begin(name, typeof detail === 'string' ? detail : '')
    const stop = new AbortController()
    running.set(id, stop)
    try {
      const onPiece = (piece: string): void => sandbox.post({ type: 'piece', id, piece })
      sandbox.post({ type: 'result', id, value: await perform(name, input, { signal: stop.signal, onPiece }, progress) })
      progress('done')
    } catch (error) {
      progress(stop.signal.aborted ? 'cancelled' : asFailure(error))
      sandbox.post({ type: 'failure', id, failure: asFailure(error) })
    } finally {
      running.delete(id)
    }
  }

  async function onGesture(kind: 'sendMessage' | 'open', detail: string, act: () => Promise<void> | void): Promise<void> {
    if (!authority.takeCall()) return
    const progress = activity.begin(kind, detail)
    try {
      if (!(await sandbox.hasGesture())) throw denied('NO_GESTURE', 'This needs a click or key press in the card.')
      if (!authority.takeGesture()) throw new CallError({ ...RATE_LIMITED, message: 'Too many for one click or key press.' })
      await act()
      progress('done')
    } catch (error) {
      progress(asFailure(error))
    }
  }

  function send(text: string): Promise<void> {
    if (text.trim() === '') throw failed('INVALID_ARGUMENT', 'The message is empty.')
    if (text.length > LIMITS.messageCharacters)
      throw failed('TOO_LARGE', `A message holds at most ${LIMITS.messageCharacters} characters.`)
    return sendMessage(chat, text)
  }

  function open(address: string): void {
    const url = URL.parse(address)
    if (!url || !/^https?:$/.test(url.protocol)) throw denied('INVALID_ARGUMENT', 'Only http and https links open.')
    // A visit to the host's own origin would carry the reader's login.
    if (url.origin === location.origin) throw denied('INVALID_ARGUMENT', 'A card cannot link to the host itself.')
    window.open(url, '_blank', 'noopener,noreferrer')
  }

  return {
    inFlight: () => running.size,
    handle(message) {
      if (message.type === 'call') void onCall(message.id, message.name, message.input)
      else if (message.type === 'cancel') running.get(message.id)?.abort()
      else if (message.type === 'send') void onGesture('sendMessage', message.text, () => send(message.text))
      else void onGesture('open', message.url, () => open(message.url))
    },
  }
}
