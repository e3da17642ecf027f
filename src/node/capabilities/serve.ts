// Serves one capability module's calls. Every call takes the same path: decode, check, setting, approval, queue, run.
import * as Cause from 'effect/Cause'
import * as Context from 'effect/Context'
import * as Effect from 'effect/Effect'
import * as Exit from 'effect/Exit'
import * as Layer from 'effect/Layer'
import * as ParseResult from 'effect/ParseResult'
import * as Schema from 'effect/Schema'
import type * as Scope from 'effect/Scope'
import * as Stream from 'effect/Stream'
import type { CallQueue, Capability, NodeCall } from '../../capabilities/define.ts'
import { callInfo, isSwitchedOff, specifierOf } from '../../capabilities/describe.ts'
import { APPROVAL_REQUIRED, capabilityCall, type CardRequest } from '../../contract/calls/capabilities.ts'
import { asFailure, CallError, denied, failed, type Failure } from '../../contract/errors.ts'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import type { SettingsValues } from '../../contract/settings.ts'
import { feature, type Feature } from '../../services/Graph.ts'
import { jsonBytes } from '../../utils/jsonBytes.ts'
import { jsonLength } from '../../utils/jsonLength.ts'
import type { Store } from '../../utils/store.ts'
import { problemOf } from '../transport/problem.ts'
import { type Handler, Router } from '../transport/Router.ts'
import { type InTurn, makeCallQueue } from './queue.ts'

const { pack, unpack } = jsonBytes({
  encode: bytes => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('base64'),
  decode: text => Buffer.from(text, 'base64'),
})

/** Turns a result or a piece into JSON, or throws a `CallError` that names the call. */
function encoder(fullName: string, schema: Schema.Schema<unknown> | undefined): (value: unknown) => unknown {
  const encode = schema ? Schema.encodeSync(schema) : (): null => null
  function packed(value: unknown): unknown {
    try {
      return pack(encode(value))
    } catch (error) {
      const problem = ParseResult.isParseError(error) ? problemOf(error) : asFailure(error).message
      throw failed('INVALID_RESULT', `${fullName} gave a result that cannot be sent. ${problem}`)
    }
  }
  return value => {
    const json = packed(value)
    if (jsonLength(json) <= LIMITS.callBytes) return json
    throw failed('TOO_LARGE', `${fullName} gave a result over the limit of ${megabytes(LIMITS.callBytes)}.`)
  }
}

interface Module {
  readonly capability: Capability
  readonly settings: Store<SettingsValues>
  /** Those of `needs`, and the module's own. */
  readonly services: Context.Context<unknown>
  readonly queueOf: (queue: CallQueue) => InTurn
}

function handlerOf(module: Module, name: string, call: NodeCall): Handler<CardRequest, unknown, unknown> {
  const { capability, settings } = module
  const { setting } = capability
  const specifier = specifierOf(capability)
  const fullName = `${specifier}.${name}`
  const needsApproval = callInfo(capability, name, call).approval !== 'none'
  const [encodeOutput, encodePiece] = [encoder(fullName, call.output), encoder(fullName, call.piece)]
  const inTurn: InTurn = call.queue ? module.queueOf(call.queue) : work => work

  const permit = (approved: boolean): Effect.Effect<void, CallError> =>
    Effect.suspend(() => {
      if (isSwitchedOff(capability, settings.get()))
        return denied('DISABLED', `${specifier} is turned off by the Live UI setting "${setting?.key}".`)
      const isAllowed = approved || !needsApproval || (setting && settings.get()[setting.key] === 'allow')
      return isAllowed ? Effect.void : denied(APPROVAL_REQUIRED, `The reader has not allowed this card to use ${fullName}.`)
    })

  const limited = <A, R>(work: Effect.Effect<A, Failure, R>): Effect.Effect<A, Failure, R> =>
    call.timeoutMs === undefined
      ? work
      : Effect.timeoutFail(work, {
          duration: call.timeoutMs,
          onTimeout: () => failed('TIMEOUT', `${fullName} did not answer within ${call.timeoutMs! / 1000} s.`),
        })

  const run = (input: unknown, chat: string, send: (piece: unknown) => void): Effect.Effect<unknown, Failure, unknown> => {
    const emit = (piece: unknown): void => send(encodePiece(piece))
    return call.stream
      ? Stream.runForEach(call.stream(input, { chat, emit }), piece => Effect.sync(() => emit(piece)))
      : call.run!(input, { chat, emit })
  }

  return ({ chat, approved, input: sent }, send) =>
    Effect.gen(function* () {
      const input: unknown = yield* Effect.mapError(Schema.decodeUnknown(call.input)(unpack(sent)), error =>
        failed('INVALID_ARGUMENT', `${name} was given bad input. ${problemOf(error)}`),
      )
      yield* call.check?.(input) ?? Effect.void
      // Checked twice: a refusal must not wait in the queue, and the setting may change while the call does.
      yield* permit(approved)
      return encodeOutput(yield* inTurn(Effect.flatMap(permit(approved), () => limited(run(input, chat, send)))))
    }).pipe(
      // The encoders throw, because `emit` is a plain function.
      Effect.catchAllDefect(defect => (defect instanceof CallError ? defect : Effect.die(defect))),
      Effect.mapError(asFailure),
      Effect.withSpan(fullName, { attributes: { chat }, captureStackTrace: false }),
      Effect.mapInputContext((own: Context.Context<Scope.Scope>) => Context.merge(module.services, own)),
    )
}

/** The module's own services. One that hangs as it starts counts as failed. */
const ownServices = ({ layer }: Capability): Effect.Effect<Context.Context<never>, unknown, unknown> =>
  layer
    ? Effect.timeoutFail(Layer.build(layer), {
        duration: LIMITS.extensionCallMs,
        onTimeout: () => new Error(`Its services did not start within ${LIMITS.extensionCallMs / 1000} s.`),
      })
    : Effect.succeed(Context.empty())

/** The feature that answers the module's calls while the host has a page and all that the module needs. */
export const serving = (
  capability: Capability,
  settings: Store<SettingsValues>,
  onBroken: (cause: string) => Effect.Effect<unknown, never, Scope.Scope>,
): Feature =>
  feature({
    name: specifierOf(capability),
    needs: [Router, ...(capability.needs ?? [])],
    start: Effect.gen(function* () {
      const router = yield* Router
      const needed = yield* Effect.context<unknown>()
      const own = yield* Effect.exit(ownServices(capability))
      if (Exit.isFailure(own)) return yield* onBroken(asFailure(Cause.squash(own.cause)).message)
      const queues = new Map<string, InTurn>()
      for (const call of Object.values(capability.calls)) {
        if (call.answeredBy === 'page' || !call.queue || queues.has(call.queue.name)) continue
        queues.set(call.queue.name, yield* makeCallQueue(call.queue.name, call.queue.concurrency))
      }
      const queueOf = ({ name }: CallQueue): InTurn => queues.get(name)!
      const module: Module = { capability, settings, services: Context.merge(needed, own.value), queueOf }
      for (const [name, call] of Object.entries(capability.calls)) {
        if (call.answeredBy === 'page') continue
        const spec = capabilityCall(specifierOf(capability), name, call.piece !== undefined)
        yield* router.serve(spec, handlerOf(module, name, call))
      }
    }),
  })
