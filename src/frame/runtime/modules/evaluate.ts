// Evaluates the statements of a graph that have no value yet. Those of one file run as one function, so that hoisting and
// the order of declarations mean what they do in a module.
import { DEFAULT_NAME, DYNAMIC_PREFIX, HELPERS, type Site, type StableKind } from '../../../contract/program.ts'
import { CardError, messageOf } from '../errors.ts'
import { Owner, setOwner } from '../Owner.ts'
import { noSuchExport, type Binding, type Evaluation, type Graph, type Node } from './link.ts'
import { inputTokens, mutableData } from './plan.ts'
import type { Script, Scripts } from './scripts.ts'

/** A hook's call site, and the key of its statement. */
export interface SiteRef {
  readonly site: Site
  readonly key: string
}

export interface Environment {
  readonly scripts: Scripts
  /** The helpers that are the same for all code. */
  readonly helpers: { readonly partial: boolean; readonly location: Location }
  require(specifier: string): unknown
  hasEffects(specifier: string, name: string): boolean
  /** The proxy of a family, given its newest definition if there is one. */
  proxy(family: string, kind: StableKind, definition?: unknown): unknown
  /** What the card calls in place of `hook`. `receiver` is the object in `React.useState(…)`. */
  hook(hook: unknown, site: SiteRef, receiver: unknown): unknown
}

/** A statement threw. */
export class EvaluationError extends Error {
  constructor(
    readonly key: string,
    cause: unknown,
  ) {
    super(messageOf(cause), { cause })
  }
}

type Body = Generator<object[], void, unknown[]> | AsyncGenerator<object[], void, unknown[]>

let serials = 0

function importPackage(binding: Extract<Binding, { kind: 'package' }>, environment: Environment): unknown {
  const { from, name, position } = binding
  let module: Record<string, unknown>
  try {
    module = Object(environment.require(from))
  } catch (error) {
    throw new CardError(from.startsWith('$dsh/') ? 'link' : 'package', messageOf(error), position)
  }
  if (name === '*' || (name === 'default' && !(name in module))) return module
  if (name in module) return module[name]
  throw noSuchExport(
    from,
    name,
    Object.keys(module).filter(key => key !== 'default' && key !== '__esModule'),
    position,
  )
}

/** A function that reads a binding. It must not refer to the graph, or a value that is reused would keep old versions alive. */
export function reader(binding: Binding, environment: Environment, seen = new Map<Binding, object>()): () => unknown {
  switch (binding.kind) {
    case 'package':
      return () => importPackage(binding, environment)
    case 'tag':
      return constant(environment.proxy(binding.node.familyOf(binding.name), 'function'))
    case 'namespace': {
      const known = seen.get(binding)
      const namespace = known ?? {}
      seen.set(binding, namespace)
      for (const [name, member] of known ? [] : binding.members) {
        Object.defineProperty(namespace, name, { enumerable: true, get: reader(member, environment, seen) })
      }
      return constant(namespace)
    }
    default:
      return cellReader(binding.node.evaluation, binding.name, binding.kind === 'member')
  }
}

const constant = (value: unknown) => (): unknown => value
const cellReader = (evaluation: Evaluation | undefined, name: string, isMember: boolean) => (): unknown =>
  isMember ? Object(evaluation?.cells[DEFAULT_NAME])[name] : evaluation?.cells[name]
const cellWriter =
  (evaluation: Evaluation, name: string) =>
  (value: unknown): void =>
    void (evaluation.cells[name] = value)

/**
 * The statements as the body of a generator. Its first step hands out accessors for their variables, so that files in a cycle can
 * be linked, and its second takes in the values that they use and runs them:
 *   function*($ui){ const [useState, ROWS] = yield [{ get App(){…}, set App(v){…} }]; $ui.at(0); function App(){…} }
 */
function scriptOf(nodes: readonly Node[], constants: readonly string[], hasLive: boolean): Script {
  const cells = nodes.map(({ unit }) =>
    unit.declares.map(name => `get ${name}(){return ${name}},set ${name}($value){${name}=$value}`),
  )
  const hoisted = nodes.flatMap(({ unit }) => (unit.hoisted ? Object.keys(unit.stable) : []))
  // `with` slows down every global inside it, so it is used only for variables of another script that may still change.
  let text = `${hasLive ? 'with($live)' : ''}return ${nodes.some(node => node.unit.awaits) ? 'async ' : ''}function*(${HELPERS}){"use strict";`
  text += `const[${constants.join()}]=yield[${cells.map(list => `{${list.join()}}`).join()}];`
  text += hoisted.map(name => `${name}=${HELPERS}.define("${name}",${name});`).join('')
  const parts = nodes.map(({ key, path, unit }, index) => {
    text += `\n;${HELPERS}.at(${index});\n`
    const start = text.length
    text += unit.code
    return { key, path, unit, start }
  })
  return { text: `${text}\n}`, parts }
}

/** The helpers of one script. They live as long as its functions do, and hold only what those need. */
function helpersOf(
  script: Script,
  evaluations: readonly Evaluation[],
  loads: ReadonlyMap<string, () => unknown>,
  families: ReadonlyMap<string, string>,
  unwritten: ReadonlySet<string>,
  environment: Environment,
) {
  const sites = new Map(script.parts.flatMap(({ key, unit }) => unit.sites.map(site => [site.id, { site, key }] as const)))
  const own = {
    running: 0,
    at(index: number): void {
      own.running = index
      setOwner(evaluations[index]!.owner)
      // If the statement awaits, timers that other code sets in the meantime must not get its owner.
      queueMicrotask(() => setOwner(undefined))
    },
    define(name: string, definition: unknown): unknown {
      const index = script.parts.findIndex(({ unit }) => Object.hasOwn(unit.stable, name))
      evaluations[index]!.definitions.set(name, definition)
      return environment.proxy(families.get(name)!, script.parts[index]!.unit.stable[name]!, definition)
    },
    hook: (hook: unknown, id: string, receiver?: unknown): unknown => environment.hook(hook, sites.get(id)!, receiver),
    isUnwritten: (name: string): boolean => environment.helpers.partial && unwritten.has(name),
    async load(specifier: string): Promise<unknown> {
      const read = loads.get(DYNAMIC_PREFIX + specifier)
      if (read) return read()
      throw new Error(`Cannot load "${specifier}". Write the module's name as a plain string: import("name").`)
    },
  }
  return Object.setPrototypeOf(own, environment.helpers) as typeof own
}

/** Declares the variables of one file's statements, and returns a function that runs them. */
async function instantiate(
  nodes: readonly Node[],
  isLater: (node: Node) => boolean,
  environment: Environment,
): Promise<() => unknown> {
  const constants = new Map<string, () => unknown>()
  const loads = new Map<string, () => unknown>()
  const live: object = Object.create(null)
  const batch = new Set(nodes)
  const declared = new Set(nodes.flatMap(node => node.unit.declares))
  const unwritten = new Set(nodes.flatMap(node => [...node.missing]))
  for (const node of nodes) {
    for (const [name, binding] of node.inputs) {
      const provider = binding.kind === 'own' ? binding.node : undefined
      if (provider?.waits) unwritten.add(name)
      if (declared.has(name) || provider?.waits || name in live) continue
      const get = reader(binding, environment)
      if (name.startsWith(DYNAMIC_PREFIX)) loads.set(name, get)
      else if (binding.kind === 'own' && (binding.node.unit.mutable || batch.has(binding.node) || isLater(binding.node))) {
        Object.defineProperty(live, name, { get, set: cellWriter(binding.node.evaluation!, binding.name) })
      } else if (binding.kind === 'package' && node.unit.inner.includes(name))
        constants.set(name, constants.get(name) ?? optional(get))
      else constants.set(name, get)
    }
  }
  const hasLive = Object.getOwnPropertyNames(live).length > 0
  // `Math` is the global that hot loops use, so it is taken out of the slow `with` lookup.
  if (hasLive && !declared.has('Math') && !constants.has('Math')) constants.set('Math', constant(Math))

  const script = scriptOf(nodes, [...constants.keys()], hasLive)
  const evaluations = nodes.map(node => node.evaluation!)
  const families = new Map(nodes.flatMap(({ unit, familyOf }) => Object.keys(unit.stable).map(name => [name, familyOf(name)])))
  const helpers = helpersOf(script, evaluations, loads, families, unwritten, environment)
  const body = (
    environment.scripts.compile('$live,location', script)(live, environment.helpers.location) as (helpers: object) => Body
  )(helpers)
  const cells = (await body.next()).value as Array<Record<string, unknown>>
  evaluations.forEach((evaluation, index) => (evaluation.cells = cells[index]!))

  return async () => {
    try {
      const done = body.next(Array.from(constants.values(), read => read()))
      setOwner(undefined)
      await done
    } catch (error) {
      setOwner(undefined)
      throw error instanceof CardError ? error : new EvaluationError(nodes[helpers.running]!.key, error)
    }
  }
}

/** Reads an import that may not exist: `import { Row }` may be a type, and the `Row` in the code a variable of the same name. */
const optional = (read: () => unknown) => (): unknown => {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** If it throws, nothing that it started is left running. */
export async function evaluate(graph: Graph, environment: Environment): Promise<void> {
  const fresh = graph.nodes.filter(node => !node.waits && !node.evaluation)
  for (const node of fresh)
    node.evaluation = { serial: ++serials, cells: {}, inputs: '', mayHaveChanged: [], owner: new Owner(), definitions: new Map() }
  const paths = [...new Set(fresh.map(node => node.path))]
  try {
    for (const from of graph.sideEffects) importPackage({ kind: 'package', from, name: '*' }, environment)
    const runs: Array<() => unknown> = []
    for (const [index, path] of paths.entries()) {
      const isLater = (node: Node): boolean => paths.indexOf(node.path) > index && fresh.includes(node)
      runs.push(
        await instantiate(
          fresh.filter(node => node.path === path),
          isLater,
          environment,
        ),
      )
    }
    for (const run of runs) await run()
  } catch (error) {
    for (const node of fresh) node.evaluation!.owner.release()
    throw error
  }
  for (const node of fresh) {
    node.evaluation!.inputs = inputTokens(node)
    node.evaluation!.mayHaveChanged = mutableData(node).map(other => other.evaluation!.serial)
  }
}
