// Decides, for each statement of a version, whether it keeps the value it has, is evaluated, or must wait.
// A statement is evaluated again only when its text changes or something that it uses is.
import type { Evaluation } from './evaluate.ts'
import { closure, familyId, providers, type Binding, type Graph, type Node } from './link.ts'

const mayMutate = (unit: Node['unit']): boolean => unit.work === 'calls' || unit.work === 'acts'

/** Equal for as long as the binding gives the same value. */
export function tokenOf(binding: Binding): string {
  switch (binding.kind) {
    case 'package':
      return `${binding.from}:${binding.name}`
    case 'tag':
      return `${binding.family}:function`
    case 'namespace':
      return [...binding.members.keys(), ...providers(binding).map(node => node.evaluation?.serial ?? 'new')].join()
    default: {
      const { node, name } = binding
      if (node.waits) return 'waits'
      const kind = binding.kind === 'own' && node.unit.stable[name]
      return kind ? `${familyId(node.path, name)}:${kind}` : String(node.evaluation?.serial ?? 'new')
    }
  }
}

export const inputTokens = (node: Node): string =>
  Array.from(node.inputs, ([name, binding]) => `${name}=${tokenOf(binding)}`).join(' ')

/** Whether more text will change what the statement means. */
export const isUnsettled = (node: Node): boolean => node.isOpen || node.waits || node.missing.size > 0

/** While a card is being written, a statement waits if running it now would fail, or would have to be done again. */
export function markWaiting(graph: Graph, failed: ReadonlySet<string>): void {
  const mustWait = (node: Node): boolean => {
    const { unit } = node
    if (failed.has(node.key) || unit.awaits) return true
    if (unit.work === 'functions') return false
    if (mayMutate(unit)) return [...closure([node])].some(isUnsettled)
    return node.missing.size > 0 || [...node.inputs.values()].some(binding => providers(binding).some(other => other.waits))
  }
  for (let changed = true; changed;) {
    changed = false
    for (const node of graph.nodes) if (!node.waits && mustWait(node)) changed = node.waits = true
  }
}

/** Gives each node the evaluation that it can keep, out of those that the earlier versions hold. */
export function reuse(graph: Graph, earlier: ReadonlyArray<ReadonlyMap<string, Evaluation>>): void {
  const nodes = graph.nodes.filter(node => !node.waits)
  const candidates = new Map(nodes.map(node => [node, earlier.flatMap(version => version.get(node.key) ?? [])]))
  for (const node of nodes) node.evaluation = candidates.get(node)!.shift()

  function settle(): void {
    for (let changed = true; changed;) {
      changed = false
      for (const node of nodes) {
        if (!node.evaluation || node.evaluation.inputs === inputTokens(node)) continue
        node.evaluation = candidates.get(node)!.shift()
        changed = true
      }
    }
  }

  /** A statement that reads a declaration below it must fail as it would in a module, so the two are evaluated together. */
  function readTooEarly(node: Node, index: number): Node[] {
    if (node.evaluation || node.unit.work === 'functions') return []
    const used = [...node.inputs.values()].flatMap(binding => providers(binding, true))
    return used.filter(
      other => other.path === node.path && !other.unit.hoisted && !mayMutate(other.unit) && nodes.indexOf(other) > index,
    )
  }

  /** Data that a statement may have changed, and that would be different had the statement not run, or run in its place. */
  function spoiled(): Node[] {
    const kept = new Set(nodes.map(node => node.evaluation))
    const gone = earlier.flatMap(version => [...version.values()]).filter(evaluation => !kept.has(evaluation))
    const serials = new Set(gone.flatMap(evaluation => evaluation.mayHaveChanged))
    const lastKept = nodes.findLastIndex(node => node.evaluation && node.unit.work !== 'functions')
    const early = nodes.filter((node, index) => !node.evaluation && node.unit.work === 'acts' && index < lastKept)
    const reached = new Set([...early.flatMap(mutableData), ...nodes.flatMap(readTooEarly)])
    return nodes.filter(node => node.evaluation && (serials.has(node.evaluation.serial) || reached.has(node)))
  }

  settle()
  for (let found = spoiled(); found.length > 0; found = spoiled()) {
    for (const node of found) {
      node.evaluation = undefined
      candidates.set(node, [])
    }
    settle()
  }
}

/** The statements whose values running `node` may change. */
export function mutableData(node: Node): Node[] {
  if (!mayMutate(node.unit)) return []
  const canChange = ({ unit, evaluation }: Node): boolean =>
    unit.work !== 'functions' && (unit.mutable || unit.declares.some(name => typeof evaluation?.cells[name] === 'object'))
  return [...closure([node])].filter(other => other !== node && canChange(other))
}
