// Turns what a card throws into faults: one for each cause, with its place, and only once the source is complete.
import type { Fault, Position } from '../../contract/source.ts'
import { CardError, messageOf, positionIn } from './errors.ts'
import { Hang } from './guard.ts'
import { EvaluationError } from './modules/evaluate.ts'
import type { Loader } from './modules/Loader.ts'

/** The most faults that one version reports. */
const MAX_FAULTS = 20

export interface FaultOptions {
  /** Only for a complete card. Positions are in generated code: the compiler's `locate` maps them. */
  onFault(fault: Fault): void
  /** What an unfinished card threw. It is no fault, and only the checker's replay shows it. */
  onSetback?(message: string): void
}

export class Faults {
  private isComplete = false
  private readonly reported = new Set<string>()

  constructor(
    private readonly options: FaultOptions,
    private readonly loader: Loader,
  ) {}

  startProgram(isComplete: boolean): void {
    this.isComplete = isComplete
    this.reported.clear()
  }

  /** `fallback` is the place to give if the error's stack has none in the card. */
  report(given: Fault['kind'], thrown: unknown, fallback?: Position): void {
    const error = thrown instanceof EvaluationError ? thrown.cause : thrown
    const message = messageOf(error)
    if (!this.isComplete) {
      this.loader.sawRejection ||= given === 'rejection'
      return this.options.onSetback?.(message)
    }
    const known = error instanceof CardError ? error : undefined
    const kind = error instanceof Hang ? 'hang' : (known?.kind ?? given)
    const statement = thrown instanceof EvaluationError ? positionIn(thrown.key, 0) : undefined
    const stack = String((error as Error | undefined)?.stack ?? '')
    const position = known?.position ?? this.loader.locate(stack) ?? statement ?? fallback
    const key = kind === 'hang' ? kind : message
    if (this.reported.has(key) || this.reported.size >= MAX_FAULTS) return
    this.reported.add(key)
    this.options.onFault(position ? { kind, message, position } : { kind, message })
  }
}
