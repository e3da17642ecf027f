// Makes a version out of each program, keeping every value of the versions before that still holds.
import type { Program } from '../../../contract/program.ts'
import type { Position } from '../../../contract/source.ts'
import { evaluate, EvaluationError, reader, type Environment, type Evaluation } from './evaluate.ts'
import { Library } from './Library.ts'
import { closure, link, type Graph } from './link.ts'
import { markWaiting, reuse } from './plan.ts'
import { callsOut, Version } from './Version.ts'

export class Loader {
  /** A promise was rejected while the card streamed. If that is a real fault, it must happen again once the card is complete. */
  sawRejection = false
  private readonly library = new Library()
  /** The statements that threw while the card streamed. They wait for its end. */
  private readonly failed = new Set<string>()
  private readonly alive = new Set<Evaluation>()
  private kept: readonly Version[] = []
  private newest: Graph | undefined

  constructor(private readonly environment: Environment) {}

  /** Takes in a program's code, and answers with the way to evaluate it. Every program must come here, in order. */
  receive(program: Program): () => Promise<Version> {
    const modules = this.library.load(program)
    const complete = program.phase === 'complete'
    const attempt = async (): Promise<Version> => {
      const graph = link(modules, program.root, complete)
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
      return new Version(graph, program.phase, graph.root && reader(graph.root, this.environment)(), retry)
    }
    return attempt
  }

  /** Ends what was started by every statement that is in none of these versions. The first is the first to be reused. */
  keep(...versions: Array<Version | undefined>): void {
    this.kept = [...new Set(versions)].filter(version => version !== undefined)
    const needed = new Set(this.kept.flatMap(version => [...version.evaluations.values()]))
    for (const evaluation of this.alive) {
      if (needed.has(evaluation)) continue
      evaluation.owner.release()
      this.alive.delete(evaluation)
    }
  }

  /** Ends what was started by a version that a newer program overtook while it awaited. */
  discard(): void {
    this.keep(...this.kept)
  }

  locate(stack: string): Position | undefined {
    return this.environment.scripts.locate(stack, this.newest?.nodes ?? [])
  }

  /** A statement whose failure went unreported while the card streamed runs again at the end. */
  private reusable(version: Version, complete: boolean, retry: boolean): ReadonlyMap<string, Evaluation> {
    if (!complete || version.phase === 'complete') return version.evaluations
    const evaluations = new Map(version.evaluations)
    for (const node of version.graph.nodes) {
      const mayHaveRejected = retry && ['calls', 'acts'].includes(node.unit.work) && ![...closure([node])].some(callsOut)
      if (mayHaveRejected || node.evaluation?.owner.failed) evaluations.delete(node.key)
    }
    return evaluations
  }
}
