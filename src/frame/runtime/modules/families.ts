// A family is one component through all its versions, as in React Refresh. Its id is the file and name that it first had, so a
// component that an edit renames is found here and given its old family:
//   before   export default function Timer() { const [n, setN] = useState(0); … }       card.tsx#Timer
//   after    export default function LapTimer() { const [n, setN] = useState(0); … }    card.tsx#Timer
import type { StableKind } from '../../../contract/program.ts'
import { closure, providers, qualified, type Graph } from './link.ts'

/** What a component is recognised by after a rename. */
interface Component {
  /** `<path>#<name>` */
  readonly id: string
  readonly kind: StableKind
  readonly shape: string
  readonly hooks: readonly string[]
  readonly hookShapes: string
}

/** Plain data, so that a snapshot can carry it. */
export interface Families {
  /** The family of each `<path>#<name>` that is not its own. */
  readonly aliases: ReadonlyMap<string, string>
  /** The components and contexts that the root can reach. */
  readonly components: readonly Component[]
}

function isRenamed(old: Component, now: Component, isComplete: boolean): boolean {
  if (old.kind !== now.kind) return false
  if (old.shape === now.shape) return true
  // With no hooks there is no state to give to the wrong one. While streaming, though, the old one may still be to come.
  if (old.hooks.length + now.hooks.length === 0) return isComplete && now.kind === 'function'
  const shared = now.hooks.filter(hook => old.hooks.includes(hook))
  return old.hookShapes === now.hookShapes || shared.length * 2 >= Math.max(old.hooks.length, now.hooks.length)
}

/** Fills `graph.aliases`, by pairing the components that are new since `before` with those that are gone. */
export function assignFamilies(graph: Graph, before: Families | undefined, isComplete: boolean): Families {
  const { aliases, root } = graph
  const components = [...closure(root ? providers(root, true) : [], true)].flatMap(({ path, unit }) =>
    Object.entries(unit.stable).map(([name, kind]) => ({
      id: qualified(path, name),
      kind,
      shape: unit.shape,
      hooks: unit.sites.flatMap(site => (site.variable ? `${site.hook}:${site.variable}` : [])),
      hookShapes: unit.sites.map(site => site.hash).join(),
    })),
  )
  for (const [id, family] of before?.aliases ?? []) aliases.set(id, family)
  const gone = before?.components.filter(old => !components.some(({ id }) => id === old.id)) ?? []
  for (const now of gone.length > 0 ? components : []) {
    const old = before!.components.some(({ id }) => id === now.id) ? undefined : gone.find(one => isRenamed(one, now, isComplete))
    if (!old) continue
    gone.splice(gone.indexOf(old), 1)
    // The two names trade families, so that the old name is still distinct if it is used again.
    const [oldFamily, freeFamily] = [aliases.get(old.id) ?? old.id, aliases.get(now.id) ?? now.id]
    aliases.set(now.id, oldFamily).set(old.id, freeFamily)
  }
  return { aliases, components }
}
