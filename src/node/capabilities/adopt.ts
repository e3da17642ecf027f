// Checks what another plugin registers, in either form, and gives it the limits that our own modules have.
import { setImmediate } from 'node:timers/promises'
import * as Effect from 'effect/Effect'
import * as Schema from 'effect/Schema'
import { type Capability, type NodeCall, type Teaching, TYPED } from '../../capabilities/define.ts'
import { offerOf } from '../../capabilities/describe.ts'
import type { PlainCall, PlainCapability } from '../../capabilities/LiveUi.ts'
import { asFailure, CallError, failed } from '../../contract/errors.ts'
import { byteLength, LIMITS } from '../../contract/limits.ts'
import { Offer, Words } from '../../contract/offers.ts'
import { CAPABILITY_PREFIX } from '../../contract/provided.ts'
import { DEFAULT_SETTINGS } from '../../contract/settings.ts'
import { problemOf } from '../transport/problem.ts'

const { optional } = Schema

const rule = (pattern: RegExp, expected: string): Schema.Schema<string> =>
  Schema.String.pipe(Schema.pattern(pattern, { message: () => `must be ${expected}` }))

const Name = rule(/^[a-z][a-z0-9-]{0,39}$/, 'lower-case letters, digits and hyphens, starting with a letter')
const Func = Schema.Unknown.pipe(Schema.filter(value => typeof value === 'function' || 'must be a function'))
const Text = Schema.Union(Schema.String, Words)
const Summary = Schema.String.pipe(
  Schema.filter(text => text.length <= LIMITS.teachingCharacters || `must be at most ${LIMITS.teachingCharacters} characters`),
)
const Source = Schema.String.pipe(Schema.filter(text => byteLength(text) <= LIMITS.sourceBytes || 'must be at most 1 MB'))

const callFields = { effect: Schema.Literal('read', 'write'), timeoutMs: optional(Schema.Positive) }
const shared = { name: Name, modules: optional(Schema.Record({ key: Schema.String, value: Source })) }

const Plain = Schema.Struct({
  ...shared,
  title: optional(Text),
  teaching: optional(Summary),
  calls: optional(
    Schema.Record({ key: Schema.String, value: Schema.Struct({ ...callFields, run: Func, label: optional(Text) }) }),
  ),
})

const TypedCall = Schema.Struct({
  ...callFields,
  answeredBy: Schema.Literal('node'),
  input: Func,
  run: optional(Func),
  stream: optional(Func),
})
const Typed = Schema.Struct({
  ...shared,
  needs: optional(Schema.Array(Schema.Any.pipe(Schema.filter(tag => typeof tag?.key === 'string' || 'must be a service')))),
  teaching: optional(
    Schema.Struct({ summary: Summary, trigger: optional(Summary), advice: optional(Func), example: optional(Source) }),
  ),
  calls: Schema.Record({
    key: Schema.String,
    value: TypedCall.pipe(
      Schema.filter(call => (call.run === undefined) !== (call.stream === undefined) || 'needs either run or stream'),
    ),
  }),
})

/** A call becomes a named export of the module. */
const isExportName = (name: string): boolean => /^[A-Za-z][\w$]*$/.test(name) && name !== 'default' && name !== 'then'

const wordsOf = (text: string | Words | undefined): Words | undefined =>
  typeof text === 'string' ? { en: text, zh: text } : text

function fromPlainCall(fullName: string, call: PlainCall): NodeCall {
  const { effect, label, timeoutMs } = call
  const described = { answeredBy: 'node', effect, label: wordsOf(label), timeoutMs, input: Schema.Unknown } as const

  function toFailure(error: unknown): CallError {
    const { code, message, denied } = asFailure(error)
    return new CallError({ code: code === 'INTERNAL' ? 'CALL_FAILED' : code, denied, message: `${fullName} failed: ${message}` })
  }

  if (Object.prototype.toString.call(call.run) !== '[object AsyncGeneratorFunction]') {
    const run: NodeCall['run'] = (input, { chat }) =>
      Effect.tryPromise({ try: async signal => call.run(input, { chat, signal }), catch: toFailure })
    return { ...described, output: Schema.Unknown, run }
  }

  // Not a Stream: that would wait for the generator to return, which one that hangs never does.
  const run: NodeCall['run'] = (input, { chat, emit }) =>
    Effect.tryPromise({
      async try(signal) {
        for await (const piece of call.run(input, { chat, signal }) as AsyncIterable<unknown>) {
          if (signal.aborted) return
          emit(piece)
          // A generator that never waits must still let the host run, and hear that the card has gone.
          await setImmediate()
        }
      },
      catch: toFailure,
    })
  return { ...described, piece: Schema.Unknown, run }
}

function fromPlain({ name, title, teaching, calls = {}, modules }: PlainCapability): Capability {
  const entries = Object.entries(calls).map(([key, call]) => [key, fromPlainCall(`${CAPABILITY_PREFIX}${name}.${key}`, call)])
  return {
    name,
    title: wordsOf(title),
    teaching: teaching ? { summary: teaching } : undefined,
    calls: Object.fromEntries(entries),
    modules,
  }
}

/** Advice that throws must not cost the other modules their skill. */
const guarded = ({ advice, ...teaching }: Teaching): Teaching => ({
  ...teaching,
  advice(situation) {
    try {
      return String(advice?.(situation) ?? teaching.summary)
    } catch {
      return teaching.summary
    }
  },
})

/** A stream may go on for as long as its card listens, so it has no time limit, and a queue apart from the other calls. */
function withLimits(capability: Capability): Capability {
  const specifier = CAPABILITY_PREFIX + capability.name
  const limited = (call: NodeCall): NodeCall => ({
    ...call,
    timeoutMs: call.timeoutMs ?? (call.piece ? undefined : LIMITS.extensionCallMs),
    queue:
      call.queue ??
      (call.piece
        ? { name: `streams of ${specifier}`, concurrency: LIMITS.concurrentExtensionStreams }
        : { name: `calls to ${specifier}`, concurrency: LIMITS.concurrentExtensionCalls }),
  })
  const calls = Object.entries(capability.calls).map(([name, call]) => [name, limited(call as NodeCall)])
  return { ...capability, teaching: capability.teaching && guarded(capability.teaching), calls: Object.fromEntries(calls) }
}

/** Fails as `BAD_REGISTRATION`, and says which field is wrong. */
export const adopt = (given: unknown): Effect.Effect<Capability, CallError> =>
  Effect.gen(function* () {
    const isTyped = TYPED in Object(given)
    const check = <A, I>(schema: Schema.Schema<A, I>, value: unknown): Effect.Effect<A, CallError> =>
      Effect.mapError(Schema.decodeUnknown(schema)(value), error => failed('BAD_REGISTRATION', problemOf(error)))
    yield* isTyped ? check(Typed, given) : check(Plain, given)
    const capability = isTyped ? (given as Capability) : fromPlain(given as PlainCapability)
    const badName = Object.keys(capability.calls).find(name => !isExportName(name))
    if (badName !== undefined) return yield* failed('BAD_REGISTRATION', `calls.${badName}: a card could not import that name`)
    // The page decodes all offers together, so one that it could not read would cost every module.
    yield* check(Offer, offerOf(capability, DEFAULT_SETTINGS))
    return withLimits(capability)
  }).pipe(Effect.catchAllDefect(defect => failed('BAD_REGISTRATION', asFailure(defect).message)))
