// Links and evaluates each program into a version, reusing the values of earlier versions wherever they still hold.
import type { Program } from '../../../contract/program.ts'
import type { Position } from '../../../contract/source.ts'
import { evaluate, EvaluationError, reader, type Environment } from './evaluate.ts'
import { assignFamilies, type Families } from './families.ts'
import { CodeCache } from './CodeCache.ts'
import { closure, link, type Evaluation, type Graph } from './link.ts'
import { markWaiting, reuse } from './plan.ts'
import { hasSideEffects, Version } from './Version.ts'

export class Loader {
  /** A promise was rejected while the card streamed. If that is a real fault, it must happen again once the card is complete. */
  sawRejection = false
  private readonly code = new CodeCache()
  /** The statements that threw while the card streamed. They wait for its end. */
  private readonly failed = new Set<string>()
  private readonly alive = new Set<Evaluation>()
  private kept: readonly Version[] = []
  private newest: Graph | undefined

  constructor(
    /** The components of the last complete version that was shown, in this frame or in the one before. */
    public lastComplete: Families | undefined,
    private readonly environment: Environment,
  ) {}

  /** Takes in a program's code, and returns a function that evaluates it. Every program must come here, in order. */
  receive(program: Program): () => Promise<Version> {
    const modules = this.code.load(program)
    const complete = program.phase === 'complete'
    const attempt = async (): Promise<Version> => {
      const graph = link(modules, program.root, complete, this.environment.hasEffects)
      const families = assignFamilies(graph, this.lastComplete, complete)
      const retry = complete && this.sawRejection
      this.newest = graph
      if (complete) {
        this.failed.clear()
        this.sawRejection = false
      } else markWaiting(graph, this.failed)
      reuse(
        graph,
        this.kept.map(version => this.reusable(version, complete, retry)),
      )
      try {
        await evaluate(graph, this.environment)
      } catch (error) {
        if (complete || !(error instanceof EvaluationError)) throw error
        this.failed.add(error.key)
        return attempt()
      }
      for (const { evaluation } of graph.nodes) if (evaluation) this.alive.add(evaluation)
      return new Version(graph, program.phase, graph.root && reader(graph.root, this.environment)(), families, retry)
    }
    return attempt
  }

  /** Keeps these versions for reuse, the first by preference, and stops the timers and listeners of every other statement. */
  keep(...versions: Array<Version | undefined>): void {
    this.kept = [...new Set(versions)].filter(version => version !== undefined)
    const needed = new Set(this.kept.flatMap(version => [...version.evaluations.values()]))
    for (const evaluation of this.alive) {
      if (needed.has(evaluation)) continue
      evaluation.owner.release()
      this.alive.delete(evaluation)
    }
  }

  /** Stops what a version started if a newer program arrived while its top level was awaiting. */
  discard(): void {
    this.keep(...this.kept)
  }

  locate(stack: string): Position | undefined {
    return this.environment.scripts.locate(stack, this.newest?.nodes ?? [])
  }

  /** The evaluations that may be reused. One that may have failed unreported while the card streamed runs again at the end. */
  private reusable(version: Version, complete: boolean, retry: boolean): ReadonlyMap<string, Evaluation> {
    if (!complete || version.phase === 'complete') return version.evaluations
    const evaluations = new Map(version.evaluations)
    for (const node of version.graph.nodes) {
      const mayHaveRejected = retry && ['calls', 'effects'].includes(node.unit.work) && ![...closure([node])].some(hasSideEffects)
      if (mayHaveRejected || node.evaluation?.owner.failed) evaluations.delete(node.reuseKey)
    }
    return evaluations
  }
}
