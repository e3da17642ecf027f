// One evaluated version of a card: its root, its components, and what each call of a hook depends on.
import { hash } from '../../../utils/hash.ts'
import type { Local, Site } from '../../../contract/program.ts'
import type { Phase, Position } from '../../../contract/source.ts'
import { CardError, positionIn } from '../errors.ts'
import type { Evaluation, SiteRef } from './evaluate.ts'
import { travelsAt } from './idioms.ts'
import { closure, providers, type Binding, type Graph, type Node } from './link.ts'
import { isUnsettled, mutableData, tokenOf } from './plan.ts'

/** All that a hook's arguments are made from, as far as names can tell. */
export interface Reach {
  /** Changes when the call's source does, or that of anything it uses. */
  readonly print: string
  /** The component's variables among those. */
  readonly locals: readonly string[]
  /** The parameters among those. */
  readonly parameters: readonly string[]
  /** Something that it uses is still being written. */
  readonly unsettled: boolean
  /** It may call a capability that must not be called twice. */
  readonly callsOut: boolean
  /** Names the half-written data that its whole component uses. Empty if there is none. */
  readonly growing: string
  /** It gives half-written data to a package's hook, which may keep the first that it sees. */
  readonly awaitsData: boolean
  /** Whether the value that it holds would be right in another frame. */
  readonly travels: () => boolean
}

export interface Definition {
  readonly value: unknown
  readonly position: Position
  /** Its statement, or something that it uses, is still being written. */
  readonly isUnsettled: () => boolean
}

const ELEMENT_SOURCES = ['useRef', 'createRef']
const UNKNOWN: Reach = {
  print: '',
  locals: [],
  parameters: [],
  unsettled: false,
  callsOut: false,
  growing: '',
  awaitsData: false,
  travels: () => false,
}

/** The last answer for each site. It stands for code that has outlived its version. */
const lastReach = new WeakMap<Site, Reach>()

const HARMLESS = ['readFile', 'readBytes', 'readdir', 'usePersistedState']

const isConsequential = (binding: Binding): boolean =>
  binding.kind === 'package' && binding.from.startsWith('$dsh/') && !HARMLESS.includes(binding.name)

const isLibrary = (binding: Binding | undefined): boolean =>
  binding?.kind === 'package' && !/^(react$|\$dsh\/)/.test(binding.from)

export const callsOut = (node: Node): boolean => [...node.inputs.values()].some(isConsequential)

export class Version {
  readonly evaluations = new Map<string, Evaluation>()
  readonly definitions = new Map<string, Definition>()
  private readonly nodes = new Map<string, Node>()
  private readonly reaches = new Map<Site, Reach>()
  private changers: Map<Node, number[]> | undefined

  /** `retryEffects`: a promise was rejected while this card streamed, and no one knows which effect made it. */
  constructor(
    readonly graph: Graph,
    readonly phase: Phase,
    readonly root: unknown,
    readonly retryEffects: boolean,
  ) {
    for (const node of graph.nodes) {
      if (!node.evaluation) continue
      this.nodes.set(node.key, node)
      this.evaluations.set(node.key, node.evaluation)
      const position = positionIn(node.key, node.unit.code.search(/\S/))
      const unsettled = (): boolean =>
        phase === 'streaming' && [...closure([node])].some(other => isUnsettled(other) || (graph.rootIsGuess && callsOut(other)))
      for (const [family, value] of node.evaluation.definitions)
        this.definitions.set(family, { value, position, isUnsettled: unsettled })
    }
  }

  /** The fault of rendering a tag that nothing declares. */
  undefinedTag(family: string, name: string): CardError {
    const isUser = ({ inputs }: Node): boolean => {
      const binding = inputs.get(name)
      return binding?.kind === 'tag' && binding.family === family
    }
    const node = this.graph.nodes.find(isUser)
    const at = node?.unit.code.search(new RegExp(`(?<=\\.h\\(\\s*)${name.replaceAll('$', '\\$')}\\s*,`)) ?? 0
    return new CardError(
      'render',
      `${name} is not defined. Import or declare the component <${name}>.`,
      node && positionIn(node.key, at),
    )
  }

  reachOf({ site, key }: SiteRef): Reach {
    const node = this.nodes.get(key)
    const reach = this.reaches.get(site) ?? (node ? this.trace(node, site) : (lastReach.get(site) ?? UNKNOWN))
    this.reaches.set(site, reach)
    lastReach.set(site, reach)
    return reach
  }

  /** The statements that may have changed a statement's data after it was made. */
  private changersOf(node: Node): number[] {
    if (!this.changers) {
      this.changers = new Map()
      for (const changer of this.nodes.values()) {
        if (changer.unit.work !== 'acts') continue
        for (const data of mutableData(changer))
          this.changers.set(data, [...(this.changers.get(data) ?? []), changer.evaluation!.serial])
      }
    }
    return this.changers.get(node) ?? []
  }

  private trace(node: Node, site: Site): Reach {
    const { unit } = node
    const names = new Set(site.uses)
    const locals = new Set<Local>()
    const parameters: string[] = []
    const outer: string[] = []
    for (const name of names) {
      const local = unit.locals.find(found => found.names.includes(name))
      if (local) {
        locals.add(local)
        for (const used of local.uses) names.add(used)
        continue
      }
      if (unit.inner.includes(name)) parameters.push(name)
      outer.push(name)
    }
    const bindings = outer.flatMap(name => node.inputs.get(name) ?? [])
    const data = [...closure(bindings.flatMap(binding => providers(binding)))]
    const isElementRef = (local: Local): boolean =>
      !unit.assigned.includes(local.names[0] ?? '') &&
      (local.uses.some(name => ELEMENT_SOURCES.includes(name)) ||
        unit.sites.some(other => other.hook === 'useRef' && other.variable === local.names[0]))
    const hasConsequences = data.some(callsOut) || bindings.some(isConsequential)
    // Code that looks at the DOM depends on all the markup, that of the components below included.
    const looksAtDom =
      names.has('document') ||
      [...locals].some(isElementRef) ||
      parameters.some(name => /ref$/i.test(name)) ||
      data.some(other => other.unit.uses.some(name => name === 'document' || ELEMENT_SOURCES.includes(name))) ||
      [...bindings, ...data.flatMap(other => [...other.inputs.values()])].some(isLibrary)
    const awaitsMarkup = (other: Node): boolean =>
      isUnsettled(other) || [...other.inputs.values()].some(input => input.kind === 'tag')
    // A custom hook cannot tell whose markup that is.
    const markup = (): Iterable<Node> => (Object.keys(unit.stable).length > 0 ? closure([node], true) : this.graph.nodes)
    return {
      print: hash(
        [
          site.hash,
          ...Array.from(locals, local => local.hash),
          ...bindings.map(tokenOf),
          ...data.flatMap(other => this.changersOf(other)),
        ].join(),
      ),
      locals: Array.from(locals, local => local.names[0] ?? ''),
      parameters,
      unsettled:
        this.phase === 'streaming' &&
        (outer.some(name => node.missing.has(name)) ||
          data.some(isUnsettled) ||
          (hasConsequences && (this.graph.rootIsGuess || parameters.length > 0)) ||
          (looksAtDom && [...markup()].some(awaitsMarkup))),
      callsOut: hasConsequences,
      growing: site.hook === 'useRef' ? ([...closure([node])].find(other => other.isOpen && other !== node)?.key ?? '') : '',
      awaitsData:
        this.phase === 'streaming' &&
        isLibrary(node.inputs.get(site.hook)) &&
        data.some(other => other.isOpen && other.unit.work !== 'functions'),
      travels: travelsAt(unit, site),
    }
  }
}
