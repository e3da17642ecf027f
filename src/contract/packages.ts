// Packages as they travel to a frame. Types only: the frame reads this.

/** One file of a package. A script is CommonJS, and requires other units by id and React's modules by name. */
export interface Unit {
  readonly id: string
  readonly kind: 'script' | 'style' | 'json'
  readonly text: string
}

/** How a specifier's exports are made from units. */
export interface Link {
  /** A unit's id, or one of React's modules. */
  readonly unit: string
  /** For a collection, which loads by name: each name's unit. The exports are what the `collect` of `unit` makes of them. */
  readonly parts?: Readonly<Record<string, string>>
  /** The export that is the default one too, as for `lodash/debounce`. */
  readonly member?: string
  /** For a capability: its exports that have effects, which the runtime takes care not to repeat. */
  readonly writes?: readonly string[]
}

/** Each bundle adds to those that the frame already has. The first for a frame is complete in itself. */
export interface PackageBundle {
  readonly links: Readonly<Record<string, Link>>
  readonly units: readonly Unit[]
}

/** What the adapter of a collection exports. `parts` grows as bundles arrive, and evaluates a unit when it is read. */
export type Collect = (parts: Readonly<Record<string, unknown>>) => object

/** dist/libraries/manifest.json. Beside it, units.json holds each unit's kind and text by id. */
export interface LibraryManifest {
  /** By the table's specifier. */
  readonly modules: Readonly<Record<string, BuiltModule>>
  /** The units that each unit requires. One that requires none is left out. */
  readonly needs: Readonly<Record<string, readonly string[]>>
  /** The version of each bundled package that cards can import by its name. */
  readonly versions: Readonly<Record<string, string>>
}

export interface BuiltModule {
  readonly unit: string
  /** Without those of `parts`. */
  readonly exports: readonly string[]
  readonly writes?: Link['writes']
  readonly parts?: Readonly<Record<string, string>>
}

/** dist/libraries/props.json: the props of the blocks and of the kit's components, as their types give them. */
export interface PropsManifest {
  /** The props that every HTML element takes. */
  readonly element: readonly string[]
  /** By the table's specifier, and then by export. */
  readonly modules: Readonly<Record<string, Readonly<Record<string, ComponentProps>>>>
}

export interface ComponentProps {
  readonly own: readonly string[]
  /** It takes the props of every element too, which `own` leaves out. */
  readonly isElement: boolean
  /** For a prop that takes only a few fixed strings: those. */
  readonly choices: Readonly<Record<string, readonly string[]>>
}

/** `inherited` are the props of every element, or none. */
export type KnownProps = ComponentProps & { readonly inherited: readonly string[] }
