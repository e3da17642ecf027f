// Decides, for each statement of a version, whether it keeps the value it has, is evaluated, or must wait.
// A statement is evaluated again only when its text changes or something that it uses is.
import { closure, providers, type Binding, type Evaluation, type Graph, type Node } from './link.ts'

const mayMutate = (unit: Node['unit']): boolean => unit.work === 'calls' || unit.work === 'effects'

/** A text that is the same in two versions if, and only if, the binding has the same value in both. */
export function tokenOf(binding: Binding): string {
  switch (binding.kind) {
    case 'package':
      return `${binding.from}:${binding.name}`
    case 'tag':
      return `${binding.node.familyOf(binding.name)}:function`
    case 'namespace':
      return [...binding.members.keys(), ...providers(binding).map(node => node.evaluation?.serial ?? 'new')].join()
    default: {
      const { node, name } = binding
      if (node.waits) return 'waits'
      const kind = binding.kind === 'own' && node.unit.stable[name]
      return kind ? `${node.familyOf(name)}:${kind}` : String(node.evaluation?.serial ?? 'new')
    }
  }
}

/**
 * What a statement's evaluation depends on besides its tokens. Components and hook sites are tied to the exact text of their
 * statement, by its key. Any other statement keeps its value through a reformat.
 */
export function inputTokens({ inputs, unit, key, familyOf }: Node): string {
  const families = Object.keys(unit.stable).map(familyOf)
  const text = families.length + unit.sites.length > 0 ? key : ''
  return [text, ...families, ...Array.from(inputs, ([name, binding]) => `${name}=${tokenOf(binding)}`)].join(' ')
}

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

/** Gives each statement an evaluation from an earlier version, if one still holds. The others will be evaluated. */
export function reuse(graph: Graph, earlier: ReadonlyArray<ReadonlyMap<string, Evaluation>>): void {
  const nodes = graph.nodes.filter(node => !node.waits)
  const candidates = new Map(nodes.map(node => [node, earlier.flatMap(version => version.get(node.reuseKey) ?? [])]))
  for (const node of nodes) node.evaluation = candidates.get(node)!.shift()

  /** Drops each evaluation whose inputs have changed, which may in turn change the inputs of others. */
  function dropOutdated(): void {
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

  /**
   * Data that must be made afresh, because a statement that changed it is gone, or a new one must run before a kept one:
   *   const ROWS = []; ROWS.push("a")   →   const ROWS = []; ROWS.push("b")      ROWS must not end as ["a", "b"]
   */
  function spoiled(): Node[] {
    const kept = new Set(nodes.map(node => node.evaluation))
    const gone = earlier.flatMap(version => [...version.values()]).filter(evaluation => !kept.has(evaluation))
    const serials = new Set(gone.flatMap(evaluation => evaluation.mayHaveChanged))
    const lastKept = nodes.findLastIndex(node => node.evaluation && node.unit.work !== 'functions')
    const early = nodes.filter((node, index) => !node.evaluation && node.unit.work === 'effects' && index < lastKept)
    const reached = new Set([...early.flatMap(mutableData), ...nodes.flatMap(readTooEarly)])
    return nodes.filter(node => node.evaluation && (serials.has(node.evaluation.serial) || reached.has(node)))
  }

  dropOutdated()
  for (let found = spoiled(); found.length > 0; found = spoiled()) {
    for (const node of found) {
      node.evaluation = undefined
      candidates.set(node, [])
    }
    dropOutdated()
  }
}

/** Whether the statement declares a variable that can be assigned, or an object. */
export const canChange = ({ unit, evaluation }: Node): boolean =>
  unit.work !== 'functions' && (unit.mutable || unit.declares.some(name => typeof evaluation?.cells[name] === 'object'))

/** The statements whose values running `node` may change. */
export const mutableData = (node: Node): Node[] =>
  mayMutate(node.unit) ? [...closure([node])].filter(other => other !== node && canChange(other)) : []
