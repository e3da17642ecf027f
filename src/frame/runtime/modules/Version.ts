// One evaluated version of a card: its root, its components, and what each call of a hook depends on.
import type { Local, Site } from '../../../contract/program.ts'
import type { Phase, Position } from '../../../contract/source.ts'
import { hash } from '../../../utils/hash.ts'
import { CardError, positionIn } from '../errors.ts'
import type { SiteRef } from './evaluate.ts'
import type { Families } from './families.ts'
import { closure, providers, type Binding, type Evaluation, type Graph, type Node } from './link.ts'
import { canChange, isUnsettled, mutableData, tokenOf } from './plan.ts'

/** Everything that a hook's arguments are made from, found by following names through the component and the module. */
export interface HookInputs {
  /** Changes when the call's code does, or when anything that it uses is evaluated again. */
  readonly signature: string
  /** A hash of the call's code and of all the code that it uses. Unlike the signature, it is the same in every frame. */
  readonly source: string
  /** The component's variables that it reads. */
  readonly locals: readonly string[]
  /** The parameters that it reads. */
  readonly parameters: readonly string[]
  /** It reads a prop, a ref, or the result of a context or a custom hook: a value that its own code does not decide. */
  readonly readsOutside: boolean
  /** Something that it uses is still being written. */
  readonly unsettled: boolean
  /** It may write, run a command, ask the model or search, which must not happen twice. */
  readonly hasSideEffects: boolean
  /** The key of the half-written statement that its component uses. Empty if there is none. */
  readonly openData: string
  /** It gives half-written data to a package's hook, which may keep the first that it sees. */
  readonly awaitsData: boolean
  /** The hook is a function that the card declares. */
  readonly isCustomHook: boolean
  /** Every call of a hook in the same statement. */
  readonly siblings: readonly Site[]
}

export interface Definition {
  readonly name: string
  readonly value: unknown
  readonly position: Position
  /** Its statement, something that it uses, or the card's markup is still being written. */
  readonly isUnsettled: () => boolean
}

const UNKNOWN: HookInputs = {
  signature: '',
  source: '',
  locals: [],
  parameters: [],
  readsOutside: true,
  unsettled: false,
  hasSideEffects: false,
  openData: '',
  awaitsData: false,
  isCustomHook: false,
  siblings: [],
}

/** The last answer for each site, for code that is still called after its statement has been replaced. */
const lastInputs = new WeakMap<Site, HookInputs>()

/** The hooks whose results come from their own arguments and setters alone. */
const SELF_CONTAINED = new Set(['useState', 'useReducer', 'useMemo', 'useCallback', 'usePersistedState'])
/** The names through which code reaches the DOM without a ref. */
const DOM_ROOTS = new Set(['document', 'window', 'self', 'globalThis', 'createRef'])

const isSideEffect = (binding: Binding): boolean => binding.kind === 'package' && binding.hasEffects === true

const isLibrary = (binding: Binding | undefined): boolean =>
  binding?.kind === 'package' && !/^(react$|\$dsh\/)/.test(binding.from)

export const hasSideEffects = (node: Node): boolean => [...node.inputs.values()].some(isSideEffect)

/** A variable or an object of the module may be given an element, as in `ref={node => (nodes.chart = node)}`. */
const mayReachDom = (node: Node): boolean =>
  canChange(node) || node.unit.uses.some(name => DOM_ROOTS.has(name)) || [...node.inputs.values()].some(isLibrary)

interface Reached {
  /** The names that were followed, in order. */
  readonly names: readonly string[]
  readonly locals: readonly Local[]
  readonly parameters: readonly string[]
  readonly bindings: readonly Binding[]
  /** The top-level statements behind those bindings, and all that they use. */
  readonly data: readonly Node[]
}

/** Follows the names that a hook uses through the variables of its component, except those that `skips` picks, to the module. */
function follow({ unit, inputs }: Node, site: Site, skips: (local: Local) => boolean = () => false): Reached {
  const names = new Set(site.uses)
  const locals = new Set<Local>()
  const outer: string[] = []
  for (const name of names) {
    const local = unit.locals.find(found => found.names.includes(name))
    if (!local) outer.push(name)
    else if (!skips(local)) {
      locals.add(local)
      for (const used of local.uses) names.add(used)
    }
  }
  const bindings = outer.flatMap(name => inputs.get(name) ?? [])
  const parameters = outer.filter(name => unit.inner.includes(name))
  const data = [...closure(bindings.flatMap(binding => providers(binding)))]
  return { names: [...names], locals: [...locals], parameters, bindings, data }
}

/** What a name means, in words that a rename does not change: "the setter of the second `useState(0)`", or "statement k3's first". */
function meaningOf({ unit, inputs }: Node, name: string): string[] {
  const local = unit.locals.find(found => found.names.includes(name))
  const alike = unit.locals.filter(other => other.hash === local?.hash)
  if (local) return [`${local.hash}:${alike.indexOf(local)}:${local.names.indexOf(name)}`]
  const binding = inputs.get(name)
  if (!binding) return [name]
  if (binding.kind === 'package' && binding.from === 'react') return []
  if (providers(binding).length === 0) return [tokenOf(binding)]
  return [binding.kind === 'own' ? String(binding.node.unit.declares.indexOf(binding.name)) : name]
}

const isState = (local: Local): boolean => ['useState', 'useReducer'].includes(local.hooks.join())

const readsOutside = ({ parameters, locals }: Reached): boolean =>
  parameters.length > 0 || locals.some(local => local.hooks.some(name => !SELF_CONTAINED.has(name)))

/** Any prop or ref may hold an element, whatever it is called, and that element may be anywhere in the card. */
const reachesDom = (reached: Reached): boolean =>
  readsOutside(reached) ||
  reached.names.some(name => DOM_ROOTS.has(name)) ||
  reached.bindings.some(isLibrary) ||
  reached.data.some(mayReachDom)

export class Version {
  /** By the statements' `reuseKey`. */
  readonly evaluations = new Map<string, Evaluation>()
  /** By family. */
  readonly definitions = new Map<string, Definition>()
  /** Some of the markup under the root is still being written. */
  readonly awaitsMarkup: boolean
  private readonly nodes = new Map<string, Node>()
  private readonly inputs = new Map<Site, HookInputs>()
  private mutators: Map<Node, Node[]> | undefined

  /** `retryEffects`: a promise was rejected while this card streamed, and there is no telling which effect made it. */
  constructor(
    readonly graph: Graph,
    readonly phase: Phase,
    readonly root: unknown,
    readonly families: Families,
    readonly retryEffects: boolean,
  ) {
    const streaming = phase === 'streaming'
    const lacksMarkup = (node: Node): boolean => isUnsettled(node) || [...node.inputs.values()].some(({ kind }) => kind === 'tag')
    this.awaitsMarkup = streaming && [...closure(graph.root ? providers(graph.root, true) : [], true)].some(lacksMarkup)
    for (const node of graph.nodes) {
      if (!node.evaluation) continue
      this.nodes.set(node.key, node)
      this.evaluations.set(node.reuseKey, node.evaluation)
      const position = positionIn(node.key, node.unit.code.search(/\S/))
      const unsettled = (): boolean =>
        this.awaitsMarkup || (streaming && graph.rootIsGuess && [...closure([node])].some(hasSideEffects))
      for (const [name, value] of node.evaluation.definitions)
        this.definitions.set(node.familyOf(name), { name, value, position, isUnsettled: unsettled })
    }
  }

  /** A hash of the whole card that formatting does not change. */
  get source(): string {
    return hash(this.graph.nodes.map(node => node.reuseKey).join())
  }

  /** The fault of rendering a tag that nothing declares. */
  undefinedTag(family: string): CardError {
    const tags = this.graph.nodes.flatMap(node => [...node.inputs].map(([name, binding]) => ({ node, name, binding })))
    const { node, name = family } = tags.find(tag => tag.binding.kind === 'tag' && tag.node.familyOf(tag.name) === family) ?? {}
    const at = node?.unit.code.search(new RegExp(`(?<=\\.h\\("[^"]*",\\s*)${name.replaceAll('$', '\\$')}\\s*,`)) ?? 0
    const message = `${name} is not defined. Import or declare the component <${name}>.`
    return new CardError('render', message, node && positionIn(node.key, at))
  }

  inputsOf({ site, key }: SiteRef): HookInputs {
    const node = this.nodes.get(key)
    const inputs = this.inputs.get(site) ?? (node ? this.trace(node, site) : (lastInputs.get(site) ?? UNKNOWN))
    this.inputs.set(site, inputs)
    lastInputs.set(site, inputs)
    return inputs
  }

  /** The statements, such as `ROWS.push(2)`, that may have changed a statement's data after it was made. */
  private mutatorsOf(node: Node): Node[] {
    if (!this.mutators) {
      this.mutators = new Map()
      for (const mutator of this.nodes.values()) {
        if (mutator.unit.work !== 'effects') continue
        for (const data of mutableData(mutator)) this.mutators.set(data, [...(this.mutators.get(data) ?? []), mutator])
      }
    }
    return this.mutators.get(node) ?? []
  }

  private trace(node: Node, site: Site): HookInputs {
    const reached = follow(node, site)
    const { names, locals, parameters, bindings, data } = reached
    const mutators = data.flatMap(other => this.mutatorsOf(other))
    const code = [site.hash, ...names.flatMap(name => meaningOf(node, name))]
    const hook = node.inputs.get(site.hook)
    const values = bindings.filter(binding => providers(binding).length > 0).map(tokenOf)
    const sideEffects = data.some(hasSideEffects) || bindings.some(isSideEffect)
    const lacksMarkup = this.awaitsMarkup && reachesDom(follow(node, site, isState))
    const lacksData = names.some(name => node.missing.has(name)) || data.some(isUnsettled)
    // A helper that is shown as the root will be mounted again, and a child may yet be given other props.
    const mayRunAgain = this.graph.rootIsGuess || parameters.length > 0
    const streaming = this.phase === 'streaming'
    return {
      signature: hash([...code, ...values, ...mutators.map(other => other.evaluation!.serial)].join()),
      source: hash([...code, ...[...data, ...mutators].map(other => other.reuseKey)].join()),
      locals: locals.map(local => local.names[0] ?? ''),
      parameters,
      readsOutside: readsOutside(reached),
      siblings: node.unit.sites,
      unsettled: streaming && (lacksData || (sideEffects && mayRunAgain) || lacksMarkup),
      hasSideEffects: sideEffects,
      openData: site.hook === 'useRef' ? ([...closure([node])].find(other => other.isOpen && other !== node)?.key ?? '') : '',
      awaitsData: streaming && isLibrary(hook) && data.some(other => other.isOpen && other.unit.work !== 'functions'),
      isCustomHook: hook?.kind === 'own' && hook.node.unit.work === 'functions',
    }
  }
}
